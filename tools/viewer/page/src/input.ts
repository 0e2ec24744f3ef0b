import type { Action, Bindings } from "./keys";

/** The keyboard and the mouse, gathered between two frames. */
export class Input {
  cursor?: { x: number; y: number };
  /** Pixels that the mouse has moved since the last frame. */
  readonly motion = { x: 0, y: 0 };
  wheel = 0;
  /** Whether a press on the canvas ended without having been dragged. */
  clicked = false;
  private dragged = 0;
  private readonly down = new Set<string>();
  private readonly pressed = new Set<string>();

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly bindings: Bindings,
  ) {
    addEventListener("keydown", (event) => {
      // A control that the keyboard reached keeps the keys that work it.
      const slides = event.target instanceof HTMLInputElement && event.target.type === "range";
      const works =
        /^(Arrow|Home|End|Tab)/.test(event.code) || (!slides && /^(Space|Enter)/.test(event.code));
      if ((works && event.target !== document.body) || event.metaKey) return;
      if (!event.ctrlKey && Object.values(bindings).includes(event.code)) event.preventDefault();
      if (!event.repeat) this.press(event.code);
    });
    addEventListener("keyup", (event) => this.down.delete(event.code));
    addEventListener("click", (event) => {
      const { activeElement } = document;
      if (
        event.detail > 0 &&
        activeElement instanceof HTMLElement &&
        activeElement.tagName !== "SELECT"
      )
        activeElement.blur();
    });
    addEventListener("blur", () => this.down.clear());
    canvas.onmousedown = (event) => {
      this.dragged = 0;
      this.press(`Mouse${event.button}`);
    };
    addEventListener("mouseup", (event) => {
      const wasDown = this.down.delete(`Mouse${event.button}`);
      if (wasDown && event.button === 0 && this.dragged < 5) this.clicked = true;
    });
    addEventListener("mousemove", (event) => {
      this.cursor = { x: event.clientX, y: event.clientY };
      this.motion.x += event.movementX;
      this.motion.y += event.movementY;
      this.dragged += Math.hypot(event.movementX, event.movementY);
    });
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => (this.wheel += event.deltaY), { passive: true });
  }

  /** A tap between two frames counts as held for one. */
  holdsKey(code: string): boolean {
    return this.down.has(code) || this.pressed.has(code);
  }

  pressedKey(code: string): boolean {
    return this.pressed.has(code);
  }

  holds(action: Action): boolean {
    return this.holdsKey(this.bindings[action]);
  }

  tapped(action: Action): boolean {
    return this.pressedKey(this.bindings[action]);
  }

  axis(negative: Action, positive: Action): number {
    return Number(this.holds(positive)) - Number(this.holds(negative));
  }

  get dragging(): boolean {
    return this.dragged >= 5 && (this.down.has("Mouse0") || this.down.has("Mouse2"));
  }

  endFrame(): void {
    this.pressed.clear();
    this.motion.x = this.motion.y = this.wheel = 0;
    this.clicked = false;
  }

  private press(code: string): void {
    this.down.add(code);
    this.pressed.add(code);
  }
}
