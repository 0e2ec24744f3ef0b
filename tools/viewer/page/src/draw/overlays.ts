import { Vector3 } from "three";

import { direction } from "../camera";
import type { Frame } from "../frame";
import type { Overlay } from "../options";
import type { Agent, Mind } from "../protocol";
import { colours, raised } from "./batch";
import type { Shapes } from "./shapes";

const formation = 0xc79bff;

function drawSight(shapes: Shapes, frame: Frame, agent: Agent, mind: Mind): void {
  const target = frame.agents.get(mind.target);
  if (target && mind.sees_target)
    shapes.lines.add([agent.position, target.position], 0xb9a23c, 1.5);
  // One that is alert sees all round, which would only fill the screen.
  if (mind.view >= 180) return;
  const arc = Array.from({ length: 17 }, (_, step) =>
    direction(agent.yaw + mind.view * (step / 8 - 1))
      .multiplyScalar(mind.range)
      .add(agent.position),
  );
  shapes.lines.add([agent.position, ...arc, agent.position], 0xb9a23c);
}

export function drawOverlays(shapes: Shapes, frame: Frame, on: Record<Overlay, boolean>): void {
  for (const { position, radius } of on.fire ? (frame.view.fires ?? []) : [])
    shapes.glow.add(position, 2 * radius, colours.fire);

  for (const mind of frame.reply.minds ?? []) {
    const agent = frame.agents.get(mind.id);
    if (!agent) continue;
    if (on.paths && mind.path)
      shapes.lines.add(
        mind.path.map((point) => new Vector3(...point)),
        colours.good,
      );
    if (agent.status.team === "players") continue;
    if (on.sight) drawSight(shapes, frame, agent, mind);

    const engaged = frame.agents.get(mind.engaged ?? 0);
    if (on.tickets && engaged)
      shapes.lines.add(
        [agent.position, engaged.position],
        mind.attacking ? colours.enemies : 0x77808e,
        0.6,
      );

    const leader = frame.agents.get(mind.leader ?? 0);
    if (on.formations && leader && mind.post) {
      const post = new Vector3(...mind.post);
      shapes.lines.add([leader.position, post, agent.position], formation);
      shapes.ring.add(raised(post, 0.1), 1.2, formation);
    }
  }
}
