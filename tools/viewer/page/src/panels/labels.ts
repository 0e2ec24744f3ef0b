import type { Camera } from "../camera";
import { byId, make, setText, spoken } from "../dom";
import { type Frame, isDown } from "../frame";
import type { Agent } from "../protocol";
import type { Recent } from "../recent";

const mostLabels = 48;
const mostStatuses = 3;

function doingOf(agent: Agent, frame: Frame, recent: Recent): string {
  const { id, status } = agent;
  if (status.action === "telling") return `${spoken(recent.tellOf(id)?.ability ?? "attack")}!`;
  // A player's own are on their HUD.
  const statuses = id === frame.own ? [] : frame.statusesOf(agent);
  const notes = [...statuses, ...frame.variableLines(frame.reply.game?.entities[id])];
  if (notes.length) return notes.slice(0, mostStatuses).join(", ");
  const alertness = status.looks?.alertness;
  return alertness === "suspicious" || alertness === "searching" ? "?" : "";
}

class Label {
  private readonly doing = make("div");
  private readonly name = make("div", "name");
  private readonly health = make("div");
  private readonly shield = make("div");
  private readonly shieldBar = make("div", "bar shield", this.shield);
  private readonly meter = make("div");
  private readonly meterBar = make("div", "bar meter", this.meter);
  readonly element = make(
    "div",
    "",
    this.doing,
    this.name,
    this.shieldBar,
    make("div", "bar", this.health),
    this.meterBar,
  );

  show(agent: Agent, frame: Frame, doing: string, meter?: number): void {
    const { x, y, z } = agent.position;
    this.element.className = `label ${frame.sideOf(agent.status) === "players" ? "players" : "enemies"}`;
    this.element.dataset.position = [x, y, z].map((part) => part.toFixed(2)).join(" ");
    setText(this.name, frame.nameOf(agent.status));
    setText(this.doing, doing);
    this.doing.className =
      agent.status.action === "telling" || isDown(agent) ? "warning" : "status";
    this.health.style.width = `${Math.min(agent.status.health_percent, 100)}%`;
    this.shieldBar.hidden = !agent.status.shield_percent;
    this.shield.style.width = `${Math.min(agent.status.shield_percent ?? 0, 100)}%`;
    this.meterBar.hidden = meter === undefined;
    this.meter.style.width = `${100 * Math.min(meter ?? 0, 1)}%`;
  }
}

export function pin(element: HTMLElement, x: number, y: number): void {
  element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) translate(-50%, -100%)`;
}

/** A name, a health bar and any warning over each of the nearest agents. */
export class Labels {
  private readonly labels = new Map<number, Label>();

  /** `wanted` leaves out whoever is to have none. */
  show(
    frame: Frame,
    camera: Camera,
    recent: Recent,
    meters: boolean,
    wanted: (agent: Agent) => boolean,
  ): void {
    const away = (agent: Agent) => camera.focus.distanceToSquared(agent.position);
    const nearest = [...frame.agents.values()].filter(wanted).sort((a, b) => away(a) - away(b));
    const shown = new Set<number>();
    const named: { x: number; y: number }[] = [];
    for (const agent of nearest) {
      const at = camera.onScreen(agent.position, frame.bodyOf(agent).height + 0.5);
      if (!at || at.x < 0 || at.y < 0 || at.x > innerWidth || at.y > innerHeight) continue;
      if (shown.size === mostLabels) break;
      shown.add(agent.id);
      const label = this.labels.get(agent.id) ?? new Label();
      if (!this.labels.has(agent.id)) byId("labels").append(label.element);
      this.labels.set(agent.id, label);
      const { looks, team } = agent.status;
      const meter = looks?.alertness === "alert" ? 1 : (looks?.suspicion ?? 0) / 10;
      label.show(
        agent,
        frame,
        doingOf(agent, frame, recent),
        meters && team !== "players" ? meter : undefined,
      );
      pin(label.element, at.x, at.y);
      // Where names would overlap, the nearest keeps its own.
      const crowded = named.some(({ x, y }) => Math.abs(x - at.x) < 52 && Math.abs(y - at.y) < 18);
      label.element.classList.toggle("crowded", crowded);
      if (!crowded) named.push(at);
    }
    for (const [id, label] of this.labels) {
      if (shown.has(id)) continue;
      label.element.remove();
      this.labels.delete(id);
    }
  }
}
