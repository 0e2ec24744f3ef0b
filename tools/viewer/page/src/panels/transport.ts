import { byId, setText } from "../dom";
import type { Input } from "../input";

/** The buttons that pause, step and set the speed. */
export class Transport {
  paused = false;
  private steps = 0;
  private owed = 0;

  constructor() {
    byId("transport").hidden = false;
    byId("pause").onclick = () => (this.paused = !this.paused);
    byId("back").onclick = () => this.step(-1);
    byId("step").onclick = () => this.step(1);
    byId("speed").onchange = () => byId("speed").blur();
  }

  /** The ticks to move by in this frame. */
  ticksDue(input: Input, seconds: number, tickRate: number, ticksInAStep = 1): number {
    if (input.pressedKey("Space")) this.paused = !this.paused;
    if (input.pressedKey("Comma")) this.step(-1);
    if (input.pressedKey("Period")) this.step(1);
    if (!this.paused)
      this.owed += seconds * tickRate * Number(byId<HTMLSelectElement>("speed").value);
    const due = Math.floor(this.owed) + this.steps * ticksInAStep;
    this.owed %= 1;
    this.steps = 0;
    return due;
  }

  show(tick: number, seconds: number): void {
    setText("pause", this.paused ? "Play" : "Pause");
    setText("tick", `${tick}`);
    setText(
      "clock",
      `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`,
    );
  }

  private step(by: number): void {
    this.paused = true;
    this.steps += by;
  }
}
