import type { Action, Bindings } from "./keys";

function takesText(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement && /^(text|number|password)$/.test(target.type);
}

/** The keyboard and the mouse, gathered between two frames. */
export class Input {
  cursor?: { x: number; y: number };
  /** Pixels that the mouse has moved since the last frame. */
  readonly motion = { x: 0, y: 0 };
  wheel = 0;
  /** Whether a press on the canvas ended without having been dragged. */
  clicked = false;
  private dragged = 0;
  private mayDrag = false;
  private readonly repeats = new Map<string, number>();
  private readonly listeners = new Map<Action, () => void>();
  private readonly down = new Set<string>();
  private readonly pressed = new Set<string>();

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly bindings: Bindings,
  ) {
    addEventListener("keydown", (event) => {
      const { code, target } = event;
      // A control that the keyboard reached keeps the keys that work it.
      const slides = target instanceof HTMLInputElement && target.type === "range";
      const works = /^(Arrow|Home|End|Tab)/.test(code) || (!slides && /^(Space|Enter)/.test(code));
      if (takesText(target) || (works && target !== document.body) || event.metaKey) return;
      // Tab shows the scores, so Shift and Tab is the keyboard's way into the panels.
      if (code === "Tab" && event.shiftKey && this.down.size <= 1) return;
      if (!event.ctrlKey && Object.values(bindings).includes(code)) event.preventDefault();
      this.repeats.set(code, this.typed(code) + 1);
      if (!event.repeat) this.press(code);
    });
    addEventListener("keyup", (event) => this.down.delete(event.code));
    addEventListener("click", (event) => {
      const active = document.activeElement;
      const keeps = active instanceof HTMLSelectElement || takesText(active);
      if (event.detail > 0 && active instanceof HTMLElement && !keeps) active.blur();
    });
    addEventListener("blur", () => this.down.clear());
    canvas.onmousedown = (event) => {
      this.dragged = 0;
      this.mayDrag = true;
      this.press(`Mouse${event.button}`);
    };
    addEventListener("mouseup", (event) => {
      const wasDown = this.down.delete(`Mouse${event.button}`);
      if (wasDown && event.button === 0 && this.mayDrag && this.dragged < 5) this.clicked = true;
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

  /** Counts the key's presses since the last frame, with those that holding it repeats. */
  typed(code: string): number {
    return this.repeats.get(code) ?? 0;
  }

  /** For an action that cannot wait for the next frame. */
  onPress(action: Action, listener: () => void): void {
    this.listeners.set(action, listener);
  }

  /** A button that is down for some other purpose does not begin to drag. */
  endDrag(): void {
    this.mayDrag = false;
  }

  holds(action: Action): boolean {
    return this.holdsKey(this.bindings[action] ?? "");
  }

  tapped(action: Action): boolean {
    return this.pressedKey(this.bindings[action] ?? "");
  }

  axis(negative: Action, positive: Action): number {
    return Number(this.holds(positive)) - Number(this.holds(negative));
  }

  get dragging(): boolean {
    return (
      this.mayDrag && this.dragged >= 5 && (this.down.has("Mouse0") || this.down.has("Mouse2"))
    );
  }

  endFrame(): void {
    this.pressed.clear();
    this.repeats.clear();
    this.motion.x = this.motion.y = this.wheel = 0;
    this.clicked = false;
  }

  private press(code: string): void {
    if (!code) return;
    this.down.add(code);
    this.pressed.add(code);
    for (const [action, listener] of this.listeners) if (this.bindings[action] === code) listener();
  }
}
