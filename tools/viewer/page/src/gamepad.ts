import type { Action } from "./keys";

export type PadAction = Action | "next_weapon";

/** By button number, in the standard layout. */
const layout: PadAction[] = [
  "jump",
  "dash",
  "reload",
  "next_weapon",
  "block",
  "melee",
  "scope",
  "fire",
  "camera",
  "proceed",
  "sprint",
  "crouch",
  "light",
  "use",
  "swap_projectile",
  "lock_on",
];
const deadZone = 0.25;

export interface Stick {
  right: number;
  up: number;
}

/** The first gamepad, as of the last poll. A stick at rest is undefined. */
export class Pad {
  move?: Stick;
  aim?: Stick;
  held: PadAction[] = [];
  private before: PadAction[] = [];

  poll(): void {
    const pad = navigator.getGamepads().find((candidate) => candidate?.connected);
    const stick = (axis: number): Stick | undefined => {
      const [right = 0, down = 0] = pad?.axes.slice(axis) ?? [];
      return Math.hypot(right, down) > deadZone ? { right, up: -down } : undefined;
    };
    this.move = stick(0);
    this.aim = stick(2);
    this.before = this.held;
    this.held = layout.filter((_, button) => pad?.buttons[button]?.pressed);
  }

  tapped(action: PadAction): boolean {
    return this.held.includes(action) && !this.before.includes(action);
  }
}
