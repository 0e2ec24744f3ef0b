import type { Camera } from "../camera";
import { byId, make, setText, spoken } from "../dom";
import type { Frame } from "../frame";
import type { Explanation, Point } from "../protocol";

const reachInPixels = 40;

function rowsOf({ view }: Frame): [kind: string, row: { id: number; position: Point }][] {
  const kinds = ["agents", "props", "scenery", "pickups", "usables", "fires"] as const;
  return kinds.flatMap((kind) =>
    (view[kind] ?? []).map((row): [string, typeof row] => [kind, row]),
  );
}

/** Gives the entity that is nearest to the pixel, or 0 if none is near. */
export function entityNear(frame: Frame, camera: Camera, pixel: { x: number; y: number }): number {
  let [best, nearest] = [reachInPixels, 0];
  for (const [kind, { id, position }] of rowsOf(frame)) {
    const agent = kind === "agents" ? frame.agents.get(id) : undefined;
    const at = camera.onScreen(position, agent ? frame.bodyOf(agent).height : 0);
    const away = (at?.distanceTo(pixel) ?? Infinity) * (agent ? 1 : 2);
    if (away < best) [best, nearest] = [away, id];
  }
  return nearest;
}

/** A line for each field, as in "bodies.position: 1, 0, 2". */
function flattened(value: unknown, path: string): string[] {
  const short = (_: string, item: unknown) => (typeof item === "number" ? +item.toFixed(2) : item);
  if (typeof value !== "object" || value === null || Array.isArray(value) || "x" in value)
    return [`${path}: ${JSON.stringify(value, short).replaceAll('"', "").slice(0, 200)}`];
  return Object.entries(value)
    .filter(([key]) => key !== "id")
    .flatMap(([key, item]) => flattened(item, path ? `${path}.${key}` : key));
}

function reasons(why: Explanation, frame: Frame): [heading: string, lines: string[]][] {
  const who = (id: number) => {
    const agent = frame.agents.get(id);
    return agent ? frame.nameOf(agent.status) : `entity ${id}`;
  };
  const { senses, tickets } = why;
  const knows = [`${senses.alertness}, meter at ${Math.round(100 * senses.meter)}%`];
  if (senses.target)
    knows.push(`${senses.sees_target ? "sees" : "cannot see"} ${who(senses.target)}`);
  if (tickets.engaged) knows.push(`holds a ticket to engage ${who(tickets.engaged)}`);
  if (tickets.attack_weight > 0) knows.push("may attack now");
  else if (tickets.waiting_since)
    knows.push(`has waited to attack since tick ${tickets.waiting_since}`);
  if (why.leader) knows.push(`follows ${who(why.leader)}`);
  if (why.casting) knows.push(`is using ${spoken(why.casting)}`);
  return [
    ["Senses and tickets", knows],
    [
      "Running branch",
      why.branch.map((step) => `${"  ".repeat(step.depth)}${step.node} ${step.name} (${step.at})`),
    ],
    [
      "Abilities",
      why.abilities.map(
        ({ ability, score, refused }) =>
          `${spoken(ability)}: ${refused ? `refused, ${spoken(refused)}` : `scores ${score?.toFixed(2)}`}`,
      ),
    ],
    ["Blackboard", why.blackboard.map(({ key, value }) => `${key} = ${value}`)],
  ];
}

/** The entity that was clicked: its state, and the reasons for what it does. */
export class Inspector {
  selected = 0;
  private readonly title = make("h2");
  private readonly follow = make("button", "", "Follow");
  private readonly why = make("div");
  private readonly state = make("ul");
  private readonly fold = make("details", "", make("summary", "", "State"), this.state);
  private shown = "";

  constructor(onFollow: (id: number) => void) {
    const close = make("button", "", "Close");
    close.onclick = () => (this.selected = 0);
    this.follow.onclick = () => onFollow(this.selected);
    byId("inspector").append(this.title, this.follow, close, this.why, this.fold);
  }

  /** Gives where the entity is, if it is anywhere. */
  show(frame: Frame): Point | undefined {
    byId("inspector").hidden = this.selected === 0;
    if (this.selected === 0) return undefined;
    const [kind = "It is not here at this tick", row] =
      rowsOf(frame).find(([, { id }]) => id === this.selected) ?? [];
    const agent = frame.agents.get(this.selected);
    const known = frame.reply.inspected?.id === this.selected ? frame.reply.inspected : undefined;
    const name = agent
      ? `${frame.nameOf(agent.status)}, ${agent.status.health_percent}% health`
      : kind;
    setText(this.title, name);
    this.follow.hidden = !agent;

    const sections = known?.why ? reasons(known.why, frame) : [];
    const state = [`entity: ${this.selected}`, ...flattened(known?.state ?? row ?? {}, "")];
    const content = JSON.stringify([sections, state]);
    if (content !== this.shown) {
      const items = (lines: string[]) => lines.map((line) => make("li", "", line));
      this.why.replaceChildren(
        ...sections.flatMap(([heading, lines]) =>
          lines.length ? [make("h3", "", heading), make("ul", "", ...items(lines))] : [],
        ),
      );
      this.state.replaceChildren(...items(state));
    }
    this.shown = content;
    return row?.position;
  }
}
