import { button, byId, clockText, make, spoken } from "../dom";
import { type Identity, type Mark, noSeat, type Point, type ReplayState } from "../protocol";
import { coloured, deathWords, deedWords, plainly, type Word } from "../words";

/** Marks that are nearer to each other than this share one button. */
const pixelsForAMark = 8;
const mostListed = 50;

const storyTexts: Record<string, string> = {
  wave: "A wave arrives",
  checkpoint: "A checkpoint is reached",
  objective: "An objective changes",
  restarted: "The team starts again from the checkpoint",
  level_entered: "A new level begins",
  won: "The match is won",
  lost: "The match is lost",
  damage: "The replay is damaged here",
};

function nameOf({ name, def, seat, team }: Identity): Word {
  return [name || spoken(def) + (seat === noSeat ? "" : ` ${seat + 1}`), team];
}

function wordsOf({ kind, victim, killer, cause = "" }: Mark): Word[] {
  if (!victim) return [[storyTexts[kind] ?? kind]];
  if (kind === "down" || !killer)
    return deedWords("downed", nameOf(victim), killer ? nameOf(killer) : undefined);
  return deathWords({ victim, killer, cause }, nameOf);
}

/** The first kind of a lane gives its colour to a button that has several. */
const lanes = [["damage", "story", "wave"], ["loss", "down"], ["kill"]];
const classOf = ({ kind }: Mark) => (lanes.flat().includes(kind) ? kind : "story");

/** Goes to a tick. It may look at a place there, and select an agent. */
export type Seek = (tick: number, place?: Point, select?: number) => void;

/** The marks over the scrub bar, and the panel that tells of the one that was clicked. */
export class Timeline {
  private readonly marks: Mark[] = [];
  private laidOut = "";

  constructor(private readonly seek: Seek) {}

  get count(): number {
    return this.marks.length;
  }

  take(replay: ReplayState): void {
    this.marks.push(...replay.marks);
    const strip = byId("marks");
    const layout = `${this.count} ${strip.clientWidth}`;
    if (layout !== this.laidOut) this.layOut(replay, strip);
    this.laidOut = layout;
    strip.ariaBusy = `${!replay.marked}`;
  }

  /** Goes to the nearest mark before or after the tick that is not a kill or a wave. */
  skip(tick: number, way: 1 | -1, replay: ReplayState): void {
    const ahead = this.marks.filter(
      (mark) => way * (mark.tick - tick) > 0 && !/^(kill|wave)$/.test(mark.kind),
    );
    const nearest = ahead.at(way > 0 ? 0 : -1);
    if (nearest)
      this.open(
        ahead.filter((mark) => mark.tick === nearest.tick),
        replay,
      );
  }

  private layOut(replay: ReplayState, strip: HTMLElement): void {
    const { first, last } = replay;
    const cells = Math.max(Math.floor(strip.clientWidth / pixelsForAMark), 1);
    const groups = new Map<number, Mark[]>();
    for (const mark of this.marks.sort((a, b) => a.tick - b.tick)) {
      const lane = lanes.findIndex((kinds) => kinds.includes(classOf(mark)));
      const key = lanes.length * Math.round((cells * (mark.tick - first)) / (last - first)) + lane;
      groups.set(key, [...(groups.get(key) ?? []), mark]);
    }
    strip.replaceChildren(
      ...[...groups].map(([key, group]) => {
        const kind = lanes.flat().find((one) => group.some((mark) => classOf(mark) === one));
        const element = button("", () => this.open(group, replay), kind);
        const lines = group
          .slice(0, 8)
          .map((mark) => `${plainly(wordsOf(mark))}, tick ${mark.tick}`);
        if (group.length > lines.length) lines.push(`and ${group.length - lines.length} more`);
        Object.assign(element, { title: lines.join("\n"), tabIndex: -1 });
        element.dataset.count = `${group.length}`;
        element.style.left = `${(100 * Math.floor(key / lanes.length)) / cells}%`;
        return element;
      }),
    );
  }

  private open(group: Mark[], replay: ReplayState): void {
    const panel = byId("moment");
    const rows = group.slice(0, mostListed).map((mark) => this.rowOf(mark, replay));
    const close = button("Close", () => (panel.hidden = true));
    panel.replaceChildren(make("ol", "", ...rows), close);
    panel.hidden = false;
    const [first] = group;
    if (first) this.seek(first.tick, first.position);
  }

  private rowOf(mark: Mark, { first, tick_rate, step }: ReplayState): HTMLElement {
    const { tick, position, killer, downed_at } = mark;
    const go = button(clockText((tick - first) / tick_rate), () => this.seek(tick, position));
    const row = make("li", "", go, " ", ...coloured(wordsOf(mark)));
    if (!killer?.entity) return row;
    const down = this.marks.find(
      (one) => one.tick === downed_at && one.victim?.entity === mark.victim?.entity,
    );
    // A moment before it lands, its victim is still there, and so is any tell.
    const blow = down ?? mark;
    row.append(
      " ",
      button(
        "Go to the blow",
        () => this.seek(blow.tick - step, blow.position, killer.entity),
        "blow",
      ),
    );
    return row;
  }
}
