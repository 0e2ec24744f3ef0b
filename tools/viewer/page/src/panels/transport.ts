import { byId, clockText, setText } from "../dom";
import type { Input } from "../input";

/** The buttons that pause, step and set the speed. */
export class Transport {
  paused = false;
  private steps = 0;
  private owed = 0;
  private readonly field = byId<HTMLInputElement>("tick");

  /** With `seek`, a tick can be typed. */
  constructor(seek?: (tick: number) => void) {
    const { field } = this;
    field.disabled = !seek;
    field.onfocus = () => field.select();
    field.onkeydown = ({ key }) => {
      if (key === "Enter" && Number.isFinite(field.valueAsNumber)) seek?.(field.valueAsNumber);
      if (key === "Enter" || key === "Escape") field.blur();
    };
    byId("transport").hidden = false;
    byId("pause").onclick = () => (this.paused = !this.paused);
    byId("back").onclick = () => this.step(-1);
    byId("step").onclick = () => this.step(1);
    byId("speed").onchange = () => byId("speed").blur();
  }

  /** The ticks to move by in this frame. */
  ticksDue(input: Input, seconds: number, tickRate: number, ticksInAStep = 1): number {
    if (input.pressedKey("Space")) this.paused = !this.paused;
    const typed = input.typed("Period") - input.typed("Comma");
    if (typed !== 0) this.step(typed);
    if (!this.paused)
      this.owed += seconds * tickRate * Number(byId<HTMLSelectElement>("speed").value);
    const due = Math.floor(this.owed) + this.steps * ticksInAStep;
    this.owed %= 1;
    this.steps = 0;
    return due;
  }

  show(tick: number, seconds: number): void {
    setText("pause", this.paused ? "Play" : "Pause");
    if (document.activeElement !== this.field) this.field.value = `${tick}`;
    setText("clock", clockText(seconds));
  }

  private step(by: number): void {
    this.paused = true;
    this.steps += by;
  }
}
