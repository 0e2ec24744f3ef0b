import { MathUtils, Vector3 } from "three";

import { Pad, type Stick } from "./gamepad";
import { type Action, actionsOf } from "./keys";
import type { Self } from "./protocol";
import type { Stage } from "./stage";

const turnDegreesInASecond = 150;
/** A gamepad has no spare buttons, so a pack's first two take the place of these. */
const lentToThePack: Action[] = ["swap_projectile", "lock_on"];

const bearingOf = ({ right, up }: Stick) => MathUtils.radToDeg(Math.atan2(right, up));

/** Turns the keys, the mouse and the gamepad into a player's controls. */
export class Pilot {
  private readonly pad = new Pad();
  private weapon?: number;
  /** Where the overhead aim points on the screen: 0 is up, and 90 right. */
  private bearing = 0;

  constructor(private readonly stage: Stage) {}

  /** While there is no agent. A new page leaves the weapon as the last one had it. */
  idle(): object | undefined {
    return this.weapon === undefined ? undefined : { weapon: this.weapon };
  }

  controls(self: Self, seconds: number): object {
    const { pad } = this;
    const { input, camera, options, frame } = this.stage;
    pad.poll();
    if (input.tapped("camera") || pad.tapped("camera"))
      options.values.first_person = !options.values.first_person;
    const firstPerson = camera.distance === 0;
    camera.turn(input.axis("turn_right", "turn_left") * turnDegreesInASecond * seconds, 0);
    if (firstPerson) this.look(seconds);
    else this.point();

    const push = pad.move ?? {
      right: input.axis("left", "right"),
      up: input.axis("back", "forward"),
    };
    const { x, z } = camera.level(push.right, push.up).clampLength(0, 1);
    const buttons = [...(frame?.definitions.buttons.keys() ?? [])].map(
      (name): Action => `button.${name}`,
    );
    const onPad = pad.held.map(
      (action) => buttons[lentToThePack.indexOf(action as Action)] ?? action,
    );
    const held = actionsOf(options.values.keys).filter(
      (action) => input.holds(action) || onPad.includes(action),
    );
    const aim = {
      yaw: camera.yaw,
      pitch: camera.pitch,
      stick: firstPerson ? undefined : this.bearing,
    };
    return {
      x,
      z,
      ...((held.includes("use") && aimToLift(self)) || aim),
      weapon: this.chooseWeapon(self),
      held,
      pack_buttons: buttons.reduce((bits, action, id) => bits | (+held.includes(action) << id), 0),
    };
  }

  private chooseWeapon({ slots, held }: Self): number {
    const keys = ["weapon_1", "weapon_2", "weapon_3", "weapon_4"] as const;
    const chosen = keys.findIndex((key, slot) => slots[slot] && this.stage.input.tapped(key));
    const weapon = chosen >= 0 ? chosen : (this.weapon ?? held);
    this.weapon = weapon;
    // An empty hand, as after a drop, takes the next weapon.
    if (slots[weapon] && !this.pad.tapped("next_weapon")) return weapon;
    const later = slots.findIndex((gear, slot) => gear && slot > weapon);
    this.weapon = later >= 0 ? later : Math.max(slots.findIndex(Boolean), 0);
    return this.weapon;
  }

  private look(seconds: number): void {
    const { input, camera, options } = this.stage;
    const { sensitivity, invert_look } = options.values;
    const mouse = document.pointerLockElement ? sensitivity / 100 : 0;
    const stick = turnDegreesInASecond * seconds;
    const right = input.motion.x * mouse + (this.pad.aim?.right ?? 0) * stick;
    const up = -input.motion.y * mouse + (this.pad.aim?.up ?? 0) * stick;
    camera.turn(-right, invert_look ? -up : up);
  }

  /** The camera looks at the agent's eye, so the middle of the screen is where aim starts. */
  private point(): void {
    const { input, camera } = this.stage;
    const { cursor, motion } = input;
    camera.zoom(input);
    if (this.pad.aim) this.bearing = bearingOf(this.pad.aim);
    else if (cursor && (motion.x || motion.y || input.holds("fire")))
      this.bearing = bearingOf({
        right: cursor.x - innerWidth / 2,
        up: innerHeight / 2 - cursor.y,
      });
  }
}

/** A prop is lifted by looking at it, and overhead aim cannot look down. */
function aimToLift({ prompt, eye }: Self): object | undefined {
  if (prompt?.verb !== "lift") return undefined;
  const { x, y, z } = new Vector3(...prompt.position).sub(new Vector3(...eye));
  return {
    yaw: MathUtils.radToDeg(Math.atan2(x, z)),
    pitch: MathUtils.radToDeg(Math.atan2(y, Math.hypot(x, z))),
  };
}
