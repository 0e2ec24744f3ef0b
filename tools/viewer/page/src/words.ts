// The sentences that tell of events, in the feed and on the timeline.
import { make, spoken } from "./dom";
import type { Death, Identity } from "./protocol";

export type Word = [text: string, team?: string];
export type Naming = (who: Identity) => Word;

export function deathWords({ victim, killer, cause }: Death, name: Naming): Word[] {
  const by = killer.entity ? name(killer) : undefined;
  const means: Word[] = killer.means ? [[` with ${spoken(killer.means)}`]] : [];
  if (cause === "bleeding")
    return [
      name(victim),
      ...(by ? [[" bled out, downed by "] as Word, by, ...means] : [[" bled out"] as Word]),
    ];
  if (!by) return [name(victim), [{ out_of_bounds: " fell", fire: " burned" }[cause] ?? " died"]];
  return [by, [cause === "fire" ? " burned " : " killed "], name(victim), ...means];
}

/** As in "A downed B", or "B was downed" if no one did it. */
export function deedWords(verb: string, subject: Word, by?: Word): Word[] {
  return by ? [by, [` ${verb} `], subject] : [subject, [` was ${verb}`]];
}

export const plainly = (words: Word[]) => words.map(([text]) => text).join("");
export const coloured = (words: Word[]) => words.map(([text, team]) => make("span", team, text));
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
