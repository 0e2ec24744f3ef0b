import { Vector3 } from "three";

import type { Camera } from "../camera";
import { byId, make, setText, spoken } from "../dom";
import { offsetOf } from "../draw/fixtures";
import type { Frame } from "../frame";
import type { Point, Scene } from "../protocol";
import { pin } from "./labels";

const mostSigns = 10;
const reach = 18;

function thingsOf(frame: Frame, scene: Scene): [text: string, position: Point][] {
  const { view, definitions } = frame;
  const things: [string, Point][] = [];
  for (const { def, position, ready } of view.usables ?? [])
    if (ready) things.push([spoken(def), position]);
  for (const { def, position, carrier } of view.props ?? [])
    if (!carrier && definitions.props.get(def)?.carriable) things.push([spoken(def), position]);
  for (const { fixture, position, health_percent } of view.walls ?? [])
    things.push([
      `${spoken(scene.fixtures[fixture]?.name || "wall")} ${health_percent}%`,
      position,
    ]);
  for (const { fixture, motion } of view.movers ?? []) {
    const { kind, name, box, travel } = scene.fixtures[fixture] ?? {};
    if (kind === "mover" && box && travel)
      things.push([
        spoken(name || kind),
        offsetOf(travel, motion, frame.tick).add(new Vector3(...box.foot)),
      ]);
  }
  for (const { kind, name, zone } of scene.zones) {
    const text = kind === "kill" ? `${spoken(name || "this")} kills` : spoken(kind);
    if (kind !== "trigger") things.push([text, new Vector3(...zone.centre)]);
  }
  for (const { foot } of scene.ladders) things.push(["ladder", new Vector3(...foot)]);
  return things;
}

/** Names the nearest things that can be used, carried, broken or ridden, since none has any art. */
export class Signs {
  private readonly pool = Array.from({ length: mostSigns }, () =>
    byId("labels").appendChild(make("div", "sign")),
  );

  show(frame: Frame, scene: Scene, camera: Camera): void {
    const away = ([, position]: [string, Point]) => camera.focus.distanceTo(position);
    const near = thingsOf(frame, scene)
      .filter((thing) => away(thing) < reach)
      .sort((a, b) => away(a) - away(b));
    this.pool.forEach((element, index) => {
      const [text = "", position] = near[index] ?? [];
      const at = position && camera.onScreen(position, 0.6);
      setText(element, at ? text : "");
      if (at) pin(element, at.x, at.y);
    });
  }
}
