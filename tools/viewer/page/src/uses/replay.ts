import { byId, make, setText, spoken } from "../dom";
import type { Frame } from "../frame";
import { Transport } from "../panels/transport";
import type { Mark, ReplayState, Reply } from "../protocol";
import type { Stage, Use } from "../stage";

export class ReplayUse implements Use {
  private readonly transport = new Transport();
  private readonly scrub = byId<HTMLInputElement>("scrub");
  private state?: ReplayState;
  private wanted = 0;
  private marks = 0;

  constructor(private readonly stage: Stage) {
    byId("timeline").hidden = false;
    this.scrub.oninput = () => this.seek(this.scrub.valueAsNumber);
    stage.say(
      "help",
      "Click anyone to ask why · drag turns · wheel zooms · [Forward][Left][Back][Right][Dash][Use] fly · " +
        "[Camera] follows the fight · Space pauses · , and . step",
    );
  }

  request(seconds: number): object {
    const { stage, state, transport } = this;
    stage.spectate(seconds);
    if (state) {
      if (!transport.paused && this.wanted >= state.last) this.wanted = state.first;
      const due = transport.ticksDue(stage.input, seconds, state.tick_rate, state.step);
      this.wanted = Math.min(Math.max(this.wanted + due, state.first), state.last);
      if (due > 0 && this.wanted === state.last) transport.paused = true;
    }
    return { tick: this.wanted, marks: this.marks };
  }

  take({ replay }: Reply, frame?: Frame): void {
    if (!replay) return;
    if (!this.state) this.introduce(replay);
    this.state = replay;
    this.marks += replay.marks.length;
    byId("marks").append(...replay.marks.map((mark) => this.markButton(mark, replay)));
    byId("marks").ariaBusy = `${!replay.marked}`;
    this.scrub.valueAsNumber = this.wanted;
    if (frame) this.transport.show(frame.tick, (frame.tick - replay.first) / replay.tick_rate);
    else this.transport.paused = true;
  }

  private introduce(replay: ReplayState): void {
    setText("title", replay.title);
    const tracked =
      replay.why_not_simulated && `Shown from its view track: ${replay.why_not_simulated}.`;
    setText("note", [tracked, replay.complete ? "" : "It is cut short."].join(" ").trim());
    Object.assign(this.scrub, { min: replay.first, max: replay.last });
    this.stage.options.offerOverlays(
      tracked
        ? ["navmesh", "meters", "fire"]
        : ["navmesh", "paths", "sight", "meters", "tickets", "formations", "fire"],
    );
  }

  private markButton({ tick, kind, what }: Mark, { first, last }: ReplayState): HTMLElement {
    const button = make("button", kind);
    const words = { kill: "killed", loss: "lost", wave: "A wave" }[kind] ?? "";
    button.title = `${spoken(what ?? "")} ${words}`.trim() + `, tick ${tick}`;
    button.tabIndex = -1;
    button.style.left = `${(100 * (tick - first)) / (last - first)}%`;
    button.onclick = () => this.seek(tick);
    return button;
  }

  private seek(tick: number): void {
    this.wanted = tick;
    this.transport.paused = true;
  }
}
