import { spoken } from "./dom";
import type { Frame } from "./frame";
import type { Agent, Identity, Point, Tell, Timed } from "./protocol";
import { counted, deathWords, deedWords, plainly, type Word } from "./words";

const mostOfAKind = 256;
const mostFeedLines = 6;
const mostNotices = 4;
const secondsToRead = 8;
const lastStand = "Last stand: one more hit and you fall. Take cover.";

/** Events that are still shown. They age by ticks, so a pause holds them. */
export class Recent {
  hits: Timed<{ target: number; position: Point }>[] = [];
  blasts: Timed<Point>[] = [];
  fallen: Timed<Agent>[] = [];
  tells: Timed<Tell>[] = [];
  feed: Timed<Word[]>[] = [];
  pings: Timed<{ text: string; position: Point }>[] = [];
  /** How the player died, until they are back. */
  ownDeath = "";
  /** Each is shown for its whole time. Those that do not fit wait for their turn. */
  private notices: { text: string; since?: number }[] = [];
  private before?: Frame;

  tellOf(caster: number): Tell | undefined {
    return this.tells.filter((tell) => tell.event.caster === caster).at(-1)?.event;
  }

  notify(text: string, since?: number): void {
    if (text && this.notices.length < mostOfAKind && !this.notices.some((one) => one.text === text))
      this.notices.push({ text, since });
  }

  noticesAt({ tick, tickRate }: Frame): string[] {
    this.notices = this.notices.filter(
      ({ since = tick }) => tick - since < secondsToRead * tickRate,
    );
    const shown = this.notices.slice(0, mostNotices);
    for (const notice of shown) notice.since ??= tick;
    return shown.map(({ text }) => text);
  }

  note(frame: Frame): void {
    const { view, tick, tickRate, reply } = frame;
    const before = this.before;
    this.before = frame;
    // A client's clock can slip back a little without anything having been undone.
    const jumped =
      reply.replay?.jumped ?? (!before || tick + (reply.play ? tickRate : 0) < before.tick);
    const moved = jumped || before?.epoch !== frame.epoch;
    const cues = view["events.cues"] ?? [];
    const built = cues.filter(({ event }) => /^(restarted|level_entered)$/.test(event.kind)).at(-1);
    // What has a place is of no use once the level has been built anew.
    const keep = <Event>(old: Timed<Event>[], added: Timed<Event>[], seconds: number) =>
      [...(moved ? [] : old), ...added.filter((item) => !built || item.tick > built.tick)]
        .filter((item) => tick - item.tick < seconds * tickRate)
        .slice(-mostOfAKind);

    const blasts = cues.filter((cue) => cue.event.kind === "explosion");
    const fallen = (view["events.deaths"] ?? []).flatMap((death) => {
      const agent = death.event.body ?? before?.agents.get(death.event.victim.entity);
      return agent ? [{ tick: death.tick, event: agent }] : [];
    });
    this.hits = keep(this.hits, view["events.hits"] ?? [], 0.15);
    this.tells = keep(this.tells, view["events.tells"] ?? [], 10);
    this.blasts = keep(
      this.blasts,
      blasts.map((cue) => ({ ...cue, event: cue.event.position })),
      0.4,
    );
    this.fallen = keep(this.fallen, fallen, 5);
    this.pings = keep(this.pings, [], secondsToRead);
    this.feed = [...(jumped ? [] : this.feed), ...feedOf(frame)]
      .filter((line) => tick - line.tick < secondsToRead * tickRate)
      .slice(-mostFeedLines);

    if (jumped) this.notices = [];
    for (const { tick: when, event } of noticesOf(frame)) this.notify(event, reply.replay && when);
    if (before && !jumped) for (const text of changesOf(before, frame)) this.notify(text);
    this.noteOwnFate(frame, before);
    const outcome = before?.briefing?.standing.outcome ?? "running";
    if (reply.play && outcome !== "running" && frame.briefing?.standing.outcome === "running")
      this.notify(`The last match was ${outcome}. This is a new one.`);
  }

  private noteOwnFate(frame: Frame, before?: Frame): void {
    const { me, view } = frame;
    if (me?.fate.life !== "up")
      this.notices = this.notices.filter(({ text }) => text !== lastStand);
    if (frame.own && frame.own !== before?.own) this.ownDeath = "";
    const death = view["events.deaths"]?.find(({ event }) => event.victim.seat === me?.seat)?.event;
    if (death) this.ownDeath = plainly(deathWords(death, (who) => [frame.nameOf(who)]));
  }
}

function feedOf(frame: Frame): Timed<Word[]>[] {
  const { view } = frame;
  const name = (who: Identity | Agent["status"]): Word => [frame.nameOf(who), frame.sideOf(who)];
  const lines = (view["events.deaths"] ?? []).map(({ tick, event }) => ({
    tick,
    event: deathWords(event, name),
  }));
  for (const { tick, event } of view["events.cues"] ?? []) {
    const subject = event.body ?? frame.agents.get(event.subject);
    const by = event.dealer ?? frame.agents.get(event.object);
    if (subject && (event.kind === "downed" || event.kind === "revived"))
      lines.push({
        tick,
        event: deedWords(event.kind, name(subject.status), by && name(by.status)),
      });
  }
  for (const { tick, event } of view["events.waves"] ?? [])
    lines.push({ tick, event: [["A wave of "], [`${event.size}`, "enemies"], [" arrives"]] });
  return lines.sort((a, b) => a.tick - b.tick);
}

function noticesOf(frame: Frame): Timed<string>[] {
  const { view, briefing, definitions, reply } = frame;
  const standing = briefing?.standing;
  const ofCues = (view["events.cues"] ?? []).map(({ tick, event }) => {
    const helper = frame.agents.get(event.object);
    const own = (text: string) => (event.subject === frame.own ? text : "");
    const texts: Record<string, string> = {
      checkpoint: "Checkpoint reached. The fallen come back here, and respawns are refilled.",
      restarted: `Back at the last checkpoint, with ${counted(standing?.restarts_left ?? 0, "restart")} left`,
      level_entered: `A new level: ${spoken(standing?.level ?? "")}`,
      revived: own(helper ? `${frame.nameOf(helper.status)} revived you` : "You are revived"),
      last_stand: own(lastStand),
      returned: own("You were stuck, and have been put back"),
    };
    return { tick, event: texts[event.kind] ?? "" };
  });
  const hints = (view["events.hints"] ?? [])
    .filter(({ event }) => event.seat === reply.play?.seat)
    .map(({ tick, event }) => ({ tick, event: definitions.hints.get(event.def) ?? "" }));
  return [...ofCues, ...hints];
}

/** Of the objectives, from one frame to the next. */
function changesOf(before: Frame, { reply, briefing, definitions }: Frame): string[] {
  const heads = { active: "New objective", done: "Done", failed: "Failed" };
  const old = before.reply.game?.objectives ?? [];
  const changes = (reply.game?.objectives ?? [])
    .filter(({ def, state }) => old.find((one) => one.def === def)?.state !== state)
    .map(({ def, state }) => `${heads[state]}: ${definitions.objectiveText(def)}`);
  const objective = briefing?.standing.objective ?? null;
  if (objective !== null && objective !== before.briefing?.standing.objective)
    changes.push(`${heads.active}: ${definitions.objectiveText(objective)}`);
  return changes;
}
