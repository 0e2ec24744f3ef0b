import { Vector3 } from "three";

import { direction } from "../camera";
import type { Frame } from "../frame";
import type { Motion, Scene, Triple, Volume } from "../protocol";
import { colours, facing, raised } from "./batch";
import type { Shapes } from "./shapes";

const fixtureColours = { door: 0x4f7a6c, wall: 0x8a6a4c, mover: 0x3f9c84 };
const zoneColours: Record<string, number> = { jump_pad: 0xc46be0, kill: 0xe0484d };

/** How far from the start of its track a mover is, as `Motion::along` has it. */
export function offsetOf(
  travel: Triple,
  { stride, last, previous }: Motion,
  tick: number,
): Vector3 {
  const track = new Vector3(...travel);
  const leg = tick >= last.start ? last : previous;
  const moved = Math.max(tick - leg.start, 0) * stride;
  return track.setLength(
    Math.min(Math.max(leg.from + (leg.outward ? moved : -moved), 0), track.length()),
  );
}

function isShut(frame: Frame, number: number): boolean {
  const standing = frame.briefing?.standing;
  // A track of the first rules has only the first word.
  const words = standing?.shut?.words ?? [standing?.shut_doors ?? 0];
  return (((words[number >> 5] ?? 0) >>> (number & 31)) & 1) === 1;
}

function outline(shapes: Shapes, { foot, facing: ahead, size }: Volume, colour: number): void {
  const out = new Vector3(...ahead).multiplyScalar(size[2] / 2);
  const aside = new Vector3(ahead[2], 0, -ahead[0]).multiplyScalar(size[0] / 2);
  const corner = (x: number, z: number) =>
    new Vector3(...foot).addScaledVector(aside, x).addScaledVector(out, z);
  const ring = [corner(1, 1), corner(1, -1), corner(-1, -1), corner(-1, 1), corner(1, 1)];
  shapes.lines.add(ring, colour, 0.05);
  shapes.lines.add(ring, colour, size[1]);
}

export function drawFixtures(shapes: Shapes, scene: Scene, frame: Frame): void {
  const motions = new Map(frame.view.movers?.map((row) => [row.fixture, row.motion]));
  const health = new Map(frame.view.walls?.map((row) => [row.fixture, row.health_percent]));
  scene.fixtures.forEach(({ kind, box, travel, outline: triangles }, number) => {
    if (travel.every((part) => part === 0) && !isShut(frame, number)) return;
    const motion = motions.get(number);
    const offset = motion ? offsetOf(travel, motion, frame.tick) : new Vector3();
    const colour = (health.get(number) ?? 100) < 50 ? colours.warning : fixtureColours[kind];
    for (const corners of triangles) {
      const points = [...corners, ...corners.slice(0, 1)].map((corner) =>
        new Vector3(...corner).add(offset),
      );
      shapes.lines.add(points, colour, 0);
    }
    if (triangles.length > 0) return;
    const centre = raised(new Vector3(...box.foot).add(offset), box.size[1] / 2);
    shapes.box.add(centre, new Vector3(...box.size), colour, facing(new Vector3(...box.facing)));
  });
  for (const { foot, yaw, height } of scene.ladders) {
    const turn = facing(direction(yaw));
    for (let rung = 0.3; rung < Math.min(height, 30); rung += 0.4)
      shapes.box.add(raised(new Vector3(...foot), rung), { x: 1, y: 0.08, z: 0.2 }, 0xd8c98a, turn);
  }
}

/** Players must see pads and what kills, but a script's zones are drawn only with the navmesh. */
export function drawZones(shapes: Shapes, scene: Scene, triggers: boolean): void {
  for (const { kind, zone } of scene.zones) {
    if (kind === "trigger" && !triggers) continue;
    const colour = zoneColours[kind] ?? colours.white;
    if (zone.box.size[0] > 0) outline(shapes, zone.box, colour);
    else shapes.ring.add(raised(new Vector3(...zone.centre), 0.06), 2 * zone.radius, colour);
  }
}
