import { Vector2, Vector3 } from "three";

import type { Camera } from "../camera";
import { byId, make, setText, spoken } from "../dom";
import { type Frame, isDown } from "../frame";
import { noSeat, type Point } from "../protocol";
import type { Recent } from "../recent";

const mostMarkers = 12;
const margin = 6;
/** A marker keeps clear of these. */
const panels =
  "#left > *, #right > *, #feed li, #notices li, #centre > *, #lower > *, #lines li, footer .panel, #small-print";

interface Target {
  text: string;
  position: Point;
  className: string;
  /** Anywhere this near will do. */
  radius?: number;
}

function targetsOf(frame: Frame, recent: Recent): Target[] {
  const { briefing, reply } = frame;
  if (frame.ended) return [];
  const targets: Target[] = [];
  const led = (reply.game?.objectives ?? []).filter(
    ({ state, task }) => state === "active" && task !== "none",
  );
  const waypoint = briefing?.waypoint;
  // In a fight, the enemies are the goal.
  const obvious = waypoint?.errand === "fight" && document.querySelector(".label.enemies");
  if (waypoint && waypoint.errand !== "none" && !obvious) {
    // A waypoint says "hold" for any objective that wants players to be somewhere.
    const task = waypoint.errand === "hold" ? (led[0]?.task ?? "hold") : waypoint.errand;
    targets.push({
      text: task,
      position: waypoint.position,
      radius: waypoint.radius,
      className: "goal",
    });
  }
  for (const { task, position } of led.slice(1))
    targets.push({ text: spoken(task), position: new Vector3(...position), className: "goal" });
  for (const agent of frame.own ? frame.agents.values() : []) {
    const { id, status, position } = agent;
    if (
      isDown(agent) &&
      status.seat !== noSeat &&
      id !== frame.own &&
      frame.sideOf(status) === "players"
    )
      targets.push({ text: `revive ${frame.nameOf(status)},`, position, className: "warning" });
  }
  for (const { event } of recent.pings)
    targets.push({ ...event, text: `${event.text},`, className: "players" });
  return targets.slice(0, mostMarkers);
}

/** As seen from an eye, which is about 1.5 m above its feet. */
function whereabouts({ position, radius = 0 }: Target, eye: Vector3): string {
  const away = new Vector3(position.x, position.y + 1.5, position.z).sub(eye);
  const height = Math.abs(away.y) < 2.5 ? "" : away.y > 0 ? ", above" : ", below";
  if (!height && Math.hypot(away.x, away.z) < radius) return "here";
  return `${Math.round(away.length())} m${height}`;
}

/** Moves a box towards the middle of the screen until it is on the screen and covers nothing. */
function clearPlace(wanted: Vector2, size: Vector2, taken: DOMRect[]): DOMRect {
  const middle = new Vector2(innerWidth / 2, innerHeight / 2);
  const way = wanted.clone().sub(middle);
  const room = middle.clone().addScaledVector(size, -0.5).subScalar(margin);
  way.multiplyScalar(Math.min(1, room.x / Math.abs(way.x), room.y / Math.abs(way.y)));
  const boxAt = (share: number, aside = 0) =>
    new DOMRect(
      middle.x + share * way.x - size.x / 2 + aside,
      middle.y + share * way.y - size.y / 2,
      size.x,
      size.y,
    );
  const isClear = (box: DOMRect) =>
    taken.every(
      ({ left, right, top, bottom }) =>
        box.right + margin < left ||
        box.left - margin > right ||
        box.bottom + margin < top ||
        box.top - margin > bottom,
    );
  const steps = Array.from({ length: 41 }, (_, step) => 1 - step / 40);
  const boxes = [
    ...steps.map((share) => boxAt(share)),
    ...steps.map((share) => boxAt(0, (1 - share) * room.x)),
  ];
  return boxes.find(isClear) ?? boxAt(1);
}

/** Points to each goal, fallen teammate and ping. One that is out of view has an arrow. */
export class Markers {
  private readonly pool = Array.from({ length: mostMarkers }, () => {
    const [arrow, text] = [make("span", "arrow"), make("span")];
    return { arrow, text, element: byId("markers").appendChild(make("div", "", arrow, text)) };
  });

  show(frame: Frame, camera: Camera, recent: Recent): void {
    const targets = targetsOf(frame, recent);
    const covers = targets.length ? [...document.querySelectorAll(panels)] : [];
    const taken = covers
      .map((cover) => cover.getBoundingClientRect())
      .filter(({ height }) => height > 0);
    this.pool.forEach(({ arrow, text, element }, index) => {
      const target = targets[index];
      element.hidden = !target;
      element.className = target ? `marker ${target.className}` : "";
      if (!target) return;
      setText(text, `${target.text} ${whereabouts(target, camera.focus)}`);
      const wanted = camera.towards(target.position, 4.5);
      const size = new Vector2(element.offsetWidth, element.offsetHeight);
      const box = clearPlace(wanted, size, taken);
      taken.push(box);
      const rest = wanted.sub({ x: box.x + size.x / 2, y: box.y + size.y / 2 });
      const there = rest.length() < 1;
      setText(arrow, there ? "◆" : "➤");
      arrow.style.rotate = there ? "" : `${rest.angle().toFixed(2)}rad`;
      element.style.transform = `translate(${Math.round(box.x)}px, ${Math.round(box.y)}px)`;
    });
  }
}
