import { byId, setText } from "../dom";
import type { Frame } from "../frame";
import { keyName } from "../keys";
import { type Banner, matchBanner, showBanner } from "../panels/banner";
import { Timeline } from "../panels/timeline";
import { Transport } from "../panels/transport";
import type { Point, ReplayState, Reply } from "../protocol";
import type { Stage, Use } from "../stage";

/** Browsers limit how often a page may change its address. */
const millisecondsBetweenBookmarks = 400;

export class ReplayUse implements Use {
  private readonly transport = new Transport((tick) => this.seek(tick));
  private readonly timeline = new Timeline((...where) => this.seek(...where));
  private readonly scrub = byId<HTMLInputElement>("scrub");
  private state?: ReplayState;
  private wanted = 0;
  private asked?: number;
  private place?: Point;
  private nextBookmark = 0;

  constructor(private readonly stage: Stage) {
    byId("timeline").hidden = false;
    this.scrub.oninput = () => this.seek(this.scrub.valueAsNumber);
    addEventListener("hashchange", () => this.readBookmark());
  }

  request(seconds: number): object {
    const { stage, state, transport } = this;
    stage.spectate(seconds);
    if (state) {
      if (stage.input.typed("BracketLeft")) this.timeline.skip(this.wanted, -1, state);
      if (stage.input.typed("BracketRight")) this.timeline.skip(this.wanted, 1, state);
      if (!transport.paused && this.wanted >= state.last) this.wanted = state.first;
      const due = transport.ticksDue(stage.input, seconds, state.tick_rate, state.step);
      this.wanted = Math.min(Math.max(this.wanted + due, state.first), state.last);
      if (due > 0 && this.wanted === state.last) transport.paused = true;
    }
    this.asked = this.wanted;
    return { tick: this.wanted, since: stage.frame?.tick, marks: this.timeline.count };
  }

  take({ replay }: Reply, frame?: Frame): void {
    if (!replay) return;
    const { stage, transport } = this;
    const isFirst = !this.state;
    this.state = replay;
    if (isFirst) this.introduce(replay);
    this.timeline.take(replay);
    this.scrub.valueAsNumber = this.wanted;
    if (!frame) transport.paused = true;
    const tick = frame?.tick ?? this.asked ?? 0;
    transport.show(tick, (tick - replay.first) / replay.tick_rate);
    if (this.place && this.asked === this.wanted) {
      stage.follower.lookAt(this.place);
      this.place = undefined;
    }
    showBanner(frame ? matchBanner(frame) : this.damageBanner(replay, tick));
    this.writeBookmark(replay);
    const keys = (...codes: string[]) => codes.map(keyName).join(" and ");
    stage.say(
      "help",
      "Click anyone to ask why · drag turns · wheel zooms · [Forward][Left][Back][Right][Dash][Use] fly · " +
        `[Camera] follows the fight · [Scores] scores · Space pauses · ${keys("Comma", "Period")} step · ` +
        `${keys("BracketLeft", "BracketRight")} skip`,
    );
  }

  private damageBanner({ damage }: ReplayState, tick: number): Banner | undefined {
    if (!damage) return undefined;
    const { cause, resumes_at } = damage;
    return {
      title: `Tick ${tick} cannot be shown`,
      detail: `The replay is at fault: ${cause}.`,
      tone: "enemies",
      offer:
        resumes_at === null
          ? undefined
          : [`Skip to tick ${resumes_at}`, () => this.seek(resumes_at)],
    };
  }

  private introduce(replay: ReplayState): void {
    setText("title", replay.title);
    const tracked =
      replay.why_not_simulated && `Shown from its view track: ${replay.why_not_simulated}.`;
    setText("note", `${tracked} ${replay.end_fault}`.trim());
    Object.assign(this.scrub, { min: replay.first, max: replay.last });
    this.stage.settings.offerOverlays(
      tracked
        ? ["navmesh", "meters", "fire"]
        : ["navmesh", "paths", "sight", "meters", "tickets", "formations", "fire"],
    );
    this.readBookmark();
  }

  /** The address keeps the place. It names the file, since another may be served here next. */
  private writeBookmark({ title }: ReplayState): void {
    const { selected } = this.stage.inspector;
    const entity = selected ? `&entity=${selected}` : "";
    const hash = `#tick=${this.wanted}${entity}&${new URLSearchParams({ file: title })}`;
    if (hash === location.hash || performance.now() < this.nextBookmark) return;
    this.nextBookmark = performance.now() + millisecondsBetweenBookmarks;
    history.replaceState(null, "", hash);
  }

  private readBookmark(): void {
    const given = new URLSearchParams(location.hash.slice(1));
    const [tick, entity] = ["tick", "entity"].map((key) => parseInt(given.get(key) ?? ""));
    if (tick && (!given.has("file") || given.get("file") === this.state?.title))
      this.seek(tick, undefined, entity || 0);
  }

  private seek(tick: number, place?: Point, select?: number): void {
    this.wanted = Math.round(tick);
    this.place = place;
    this.transport.paused = true;
    if (select !== undefined) this.stage.inspector.selected = select;
  }
}
