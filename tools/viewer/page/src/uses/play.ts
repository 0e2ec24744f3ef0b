import { MathUtils } from "three";

import { byId, setText } from "../dom";
import type { Frame } from "../frame";
import { Pad, type Stick } from "../gamepad";
import { actions } from "../keys";
import { Hud } from "../panels/hud";
import { noSeat, type Reply, type Self } from "../protocol";
import type { Stage, Use } from "../stage";

const overhead = { pitch: -58, distance: 32 };
const turnDegreesInASecond = 150;

const bearingOf = ({ right, up }: Stick) => MathUtils.radToDeg(Math.atan2(right, up));

export class PlayUse implements Use {
  private readonly pad = new Pad();
  private readonly hud: Hud;
  private self?: Self | null;
  private weapon = 0;
  /** Where the overhead aim points on the screen: 0 is up, and 90 right. */
  private bearing = 0;
  private rejoin = false;

  constructor(private readonly stage: Stage) {
    const { options, camera, input } = stage;
    this.hud = new Hud(stage);
    options.offerOverlays(["navmesh", "meters", "fire", "server_shots"]);
    options.offerPlayOptions();
    camera.yaw = 90;
    byId("rejoin").onclick = () => (this.rejoin = true);
    input.canvas.addEventListener("click", () => {
      // A browser may refuse for a moment after Escape; the next click asks again.
      if (this.self && options.values.first_person)
        Promise.resolve(input.canvas.requestPointerLock()).catch(() => undefined);
    });
  }

  request(seconds: number): object {
    const { stage, rejoin } = this;
    this.rejoin = false;
    if (!this.self) stage.spectate(seconds);
    const controls = this.self ? this.controls(this.self, seconds) : { weapon: this.weapon };
    return { controls, latency: stage.options.latency, rejoin };
  }

  take({ play }: Reply, frame?: Frame): void {
    if (!play) return;
    const { stage } = this;
    const { camera, options } = stage;
    setText("title", `${play.seat === noSeat ? "Watching" : "Playing on"} ${play.server}`);
    this.hud.showLink(play);
    if (!frame) return;
    this.hud.show(frame, play);

    if (!play.self && this.self) stage.following = "fight";
    const { self } = play;
    this.self = self;
    const firstPerson = !!self && options.values.first_person;
    if (firstPerson !== (camera.distance === 0))
      Object.assign(camera, firstPerson ? { pitch: 0, distance: 0 } : overhead);
    if (!firstPerson && document.pointerLockElement) document.exitPointerLock();
    byId("crosshair").hidden = !firstPerson;
    stage.input.canvas.style.cursor = self ? "crosshair" : "";
    stage.fieldOfView = firstPerson ? options.values.field_of_view / (self.scoped ? 2 : 1) : 45;
    if (self) {
      stage.following = undefined;
      camera.focus.fromArray(self.eye);
    }
    stage.say(
      "help",
      self
        ? "[Forward][Left][Back][Right] move · [Fire] fires · [Jump] jumps · [Dash] dashes · [Use] uses · [Camera] changes view"
        : "Click anyone · drag turns · wheel zooms · [Forward][Left][Back][Right] fly · [Camera] follows the fight",
    );
  }

  private controls(self: Self, seconds: number): object {
    const { pad } = this;
    const { input, camera, options } = this.stage;
    pad.poll();
    if (input.tapped("camera") || pad.tapped("camera"))
      options.values.first_person = !options.values.first_person;
    this.chooseWeapon(self);
    const firstPerson = camera.distance === 0;
    camera.turn(input.axis("turn_right", "turn_left") * turnDegreesInASecond * seconds, 0);
    if (firstPerson) this.look(seconds);
    else this.point();

    const push = pad.move ?? {
      right: input.axis("left", "right"),
      up: input.axis("back", "forward"),
    };
    const { x, z } = camera.level(push.right, push.up).clampLength(0, 1);
    return {
      x,
      z,
      yaw: camera.yaw,
      pitch: camera.pitch,
      stick: firstPerson ? undefined : this.bearing,
      weapon: this.weapon,
      held: actions.filter((action) => input.holds(action) || pad.held.includes(action)),
    };
  }

  private chooseWeapon({ slots }: Self): void {
    const keys = ["weapon_1", "weapon_2", "weapon_3", "weapon_4"] as const;
    const chosen = keys.findIndex((key, slot) => slots[slot] && this.stage.input.tapped(key));
    if (chosen >= 0) this.weapon = chosen;
    if (!this.pad.tapped("next_weapon")) return;
    const later = slots.findIndex((gear, slot) => gear && slot > this.weapon);
    this.weapon = later >= 0 ? later : Math.max(slots.findIndex(Boolean), 0);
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
