import type { Frame } from "./frame";
import type { Agent, Point, Tell, Timed } from "./protocol";

const mostOfAKind = 256;

export interface FeedLine {
  words: [text: string, team?: string][];
}

/** Events that are still shown. They age by ticks, so a pause holds them. */
export class Recent {
  hits: Timed<{ target: number; position: Point }>[] = [];
  blasts: Timed<Point>[] = [];
  fallen: Timed<Agent>[] = [];
  tells: Timed<Tell>[] = [];
  feed: Timed<FeedLine>[] = [];
  private before?: Frame;

  tellOf(caster: number): Tell | undefined {
    return this.tells.filter((tell) => tell.event.caster === caster).at(-1)?.event;
  }

  note(frame: Frame): void {
    const { view, tick, tickRate } = frame;
    const before = this.before;
    this.before = frame;
    // A client's clock can slip back a little without anything having been undone.
    const slack = frame.reply.play ? tickRate : 0;
    const jumped = !before || before.epoch !== frame.epoch || tick + slack < before.tick;
    const keep = <Event>(old: Timed<Event>[], added: Timed<Event>[], seconds: number) =>
      [...(jumped ? [] : old), ...added]
        .filter((item) => tick - item.tick < seconds * tickRate)
        .slice(-mostOfAKind);

    const deaths = view["events.deaths"] ?? [];
    const blasts = (view["events.cues"] ?? []).filter((cue) => cue.event.kind === "explosion");
    const fallen = deaths.flatMap((death) => {
      const agent = before?.agents.get(death.event.victim.entity);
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
    this.feed = keep(this.feed, feedOf(frame), 8).slice(-5);
  }
}

function feedOf(frame: Frame): Timed<FeedLine>[] {
  const lines: Timed<FeedLine>[] = [];
  for (const { tick, event } of frame.view["events.deaths"] ?? []) {
    const { victim, killer, cause } = event;
    const dead: FeedLine["words"][0] = [frame.nameOf(victim), victim.team];
    const verb = cause === "fire" ? " burned " : " killed ";
    const words: FeedLine["words"] = killer.entity
      ? [[frame.nameOf(killer), killer.team], [verb], dead]
      : [dead, [" died"]];
    lines.push({ tick, event: { words } });
  }
  for (const { tick, event } of frame.view["events.waves"] ?? [])
    lines.push({
      tick,
      event: { words: [["A wave of "], [`${event.size}`, "enemies"], [" arrives"]] },
    });
  return lines.sort((a, b) => a.tick - b.tick);
}
