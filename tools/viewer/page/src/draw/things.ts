import { Quaternion, Vector3 } from "three";

import { direction } from "../camera";
import { type Frame, isDown } from "../frame";
import type { Agent, Triple } from "../protocol";
import type { Recent } from "../recent";
import { colours, facing, raised } from "./batch";
import type { Shapes } from "./shapes";

export function drawAgent(shapes: Shapes, frame: Frame, agent: Agent, recent: Recent): void {
  const { position, status } = agent;
  const { radius, height } = frame.bodyOf(agent);
  const own = agent.id === frame.own;
  const colour = own ? colours.own : (colours[frame.sideOf(status)] ?? colours.world);
  const size = { x: 2 * radius, y: height, z: 2 * radius };
  shapes.disc.add(raised(position, 0.04), 2 * radius + 0.9, colour);
  if (isDown(agent)) {
    shapes.capsule.add(raised(position, radius), size, colour, facing({ x: 0, y: 1, z: 0 }));
    return;
  }
  const telling = status.action === "telling";
  const struck = recent.hits.some(
    (hit) => hit.event.target === agent.id && frame.tick - hit.tick < 2,
  );
  const shade = telling ? colours.warning : colour;
  shapes.capsule.add(raised(position, height / 2), size, struck ? colours.white : shade);

  const aim = direction(agent.yaw, agent.pitch);
  const gun = raised(position, 0.75 * height).addScaledVector(aim, radius + 0.25);
  shapes.box.add(gun, { x: 0.16, y: 0.16, z: 0.9 }, 0xf2f4f8, facing(aim));
  if (own) shapes.lines.add([gun, gun.clone().addScaledVector(aim, 6)], 0x4f8296, 0);
  if (status.action === "blocking" || status.action === "melee")
    shapes.glow.add(gun, 2 * radius + 0.8, colours.white);
  if (!telling) return;
  shapes.ring.add(raised(position, 0.08), 2 * radius + 2, colours.warning);
  const target = frame.agents.get(recent.tellOf(agent.id)?.target ?? 0);
  if (target) shapes.lines.add([position, target.position], colours.warning, 1);
}

/** The flames of the agent `unseen` would fill its own view. */
export function drawThings(shapes: Shapes, frame: Frame, unseen?: number): void {
  const { view, definitions, tick } = frame;
  for (const { position, def } of view.scenery ?? []) {
    const radius = definitions.scenery.get(def) ?? 0.5;
    shapes.box.add(raised(position, radius), 2 * radius, 0x7d6a52);
  }
  for (const { position, def, orientation } of view.props ?? []) {
    const { shape, size } = definitions.props.get(def) ?? { shape: "box", size: [1, 1, 1] };
    const batch = shape === "cylinder" || shape === "ball" ? shapes[shape] : shapes.box;
    const turn = new Quaternion(orientation.x, orientation.y, orientation.z, orientation.w);
    batch.add(position, new Vector3().fromArray(size), 0x9a8f6a, turn.normalize());
  }
  for (const { position } of view.pickups ?? [])
    shapes.gem.add(raised(position, 0.2), 0.35, 0x6f8f62);
  for (const { position, ready } of view.usables ?? [])
    shapes.box.add(position, 0.5, ready ? colours.good : colours.world);
  for (const { position, def, owner } of view.areas ?? []) {
    const status = frame.agents.get(owner)?.status;
    const colour = status ? colours[frame.sideOf(status)] : colours.warning;
    shapes.disc.add(raised(position, 0.03), 2 * (definitions.areas.get(def) ?? 1), colour);
  }
  for (const { id, position, radius } of view.fires ?? []) {
    if (id === unseen) continue;
    const width = Math.min(radius, 1);
    for (let tongue = 0; tongue < 3; tongue += 1) {
      const height = width * (1.5 + 0.4 * Math.sin(tick / 4 + id + 2 * tongue));
      const at = raised(position, height / 2).addScaledVector(direction(120 * tongue), width / 4);
      shapes.flame.add(
        at,
        { x: 0.7 * width, y: height, z: 0.7 * width },
        tongue ? colours.fire : 0xffc24d,
      );
    }
  }
}

/** It is a line, so that it shows even where the goal is sunk in a floor. */
export function drawGoal(shapes: Shapes, { briefing }: Frame): void {
  if (!briefing || /^(none|fight)$/.test(briefing.waypoint.errand)) return;
  const { position, radius = 0 } = briefing.waypoint;
  const circle = Array.from({ length: 33 }, (_, step) =>
    direction((360 * step) / 32)
      .multiplyScalar(Math.max(radius, 1.2))
      .add(position),
  );
  for (const above of [0.15, 0.3]) shapes.lines.add(circle, colours.good, above);
}

/** Dots lead to the waypoint. They are counted from its end, so they stand still as one walks. */
export function drawRoute(shapes: Shapes, route: Triple[]): void {
  const spacing = 1.5;
  const dot = { x: 0.45, y: 0.1, z: 0.45 };
  const corners = route.map((corner) => new Vector3(...corner)).reverse();
  let along = spacing;
  corners.slice(1).forEach((to, index) => {
    const from = corners[index] ?? to;
    const length = Math.min(from.distanceTo(to), 1000);
    for (; along < length; along += spacing)
      shapes.gem.add(raised(from.clone().lerp(to, along / length), 0.15), dot, colours.good);
    along -= length;
  });
}

export function drawEffects(shapes: Shapes, frame: Frame, recent: Recent): void {
  const age = (tick: number) => Math.max(frame.tick - tick, 0) / frame.tickRate;
  for (const { tick, event } of recent.hits)
    shapes.gem.add(event.position, 0.6 - 2 * age(tick), colours.white);
  for (const { tick, event } of recent.blasts)
    shapes.glow.add(event, 3 + 12 * age(tick), colours.fire);
  for (const { event } of recent.fallen) {
    for (const yaw of [45, -45]) {
      const colour = event.status.team === "players" ? 0x2a6f9c : 0x9c3f45;
      shapes.box.add(
        raised(event.position, 0.05),
        { x: 0.18, y: 0.05, z: 1.2 },
        colour,
        facing(direction(yaw)),
      );
    }
  }
}
