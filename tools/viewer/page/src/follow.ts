import { Vector3 } from "three";

import type { Camera } from "./camera";
import { raised } from "./draw/batch";
import type { Frame } from "./frame";
import { type Agent, noSeat, type Point } from "./protocol";

const fightRadius = 25;

/** Keeps the camera on an agent, on the fight round the players, or on no one. */
export class Follower {
  private subject?: number | "fight" = "fight";
  /** The camera goes there at once, even while the match is paused. */
  private jump = true;
  private before?: Frame;

  constructor(private readonly camera: Camera) {}

  follow(subject?: number | "fight"): void {
    this.subject = subject;
    this.jump = true;
  }

  /** It stays there until the match moves on, and then goes back to the fight. */
  lookAt(place: Point): void {
    this.camera.focus.copy(raised(place, 1.5));
    this.subject = "fight";
    this.jump = false;
  }

  /** `start` is where to look in a new level that has no one in it yet. */
  update(frame: Frame, start: Point): void {
    const { before } = this;
    this.before = frame;
    if (before?.epoch !== frame.epoch && !frame.reply.preview) {
      this.camera.focus.copy(start);
      this.follow("fight");
    }
    if (this.subject === undefined) return;
    const agent = this.subject === "fight" ? undefined : frame.agents.get(this.subject);
    if (!agent) this.subject = "fight";
    const goal = agent?.position ?? centreOfFight(frame);
    if (!goal) return;
    // It eases by the match's time, so a paused frame is still, and a scrub arrives at once.
    const ticks = Math.abs(frame.tick - (before?.tick ?? 0));
    const share = this.jump ? 1 : 1 - Math.exp((-4 * ticks) / frame.tickRate);
    this.camera.focus.lerp(raised(goal, 1.5), share);
    this.jump = false;
  }
}

/** Between the main group of players and the enemies near them. */
function centreOfFight({ agents }: Frame): Vector3 | undefined {
  const mean = (group: Agent[]) =>
    group.reduce((sum, agent) => sum.add(agent.position), new Vector3()).divideScalar(group.length);
  const near = (group: Agent[], place: Vector3) =>
    group.filter(({ position }) => place.distanceTo(position) < fightRadius);
  const all = [...agents.values()];
  const players = all.filter(({ status }) => status.seat !== noSeat);
  // The mean of players who are far apart may have no one near it.
  const groups = players.map(({ position }) => near(players, new Vector3().copy(position)));
  const [group] = groups.sort((a, b) => b.length - a.length);
  if (!group) return undefined;
  const centre = mean(group);
  const enemies = near(all, centre).filter(({ status }) => status.team !== "players");
  return enemies.length ? centre.lerp(mean(enemies), 0.45) : centre;
}
