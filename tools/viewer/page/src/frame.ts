import { spoken } from "./dom";
import type { Agent, Briefing, Def, Player, Reply, Scene, Team, Value, View } from "./protocol";
import { noSeat } from "./protocol";

/** The sizes, texts and declarations of a pack. */
export class Definitions {
  readonly agents;
  readonly props;
  readonly scenery;
  readonly areas;
  readonly projectileRadii;
  readonly objectives;
  readonly narrations;
  readonly hints;
  readonly buttons;
  readonly variables;
  readonly messages;
  readonly summaries;
  readonly statuses;
  readonly loadouts;
  readonly chat;

  constructor(lists: Scene["definitions"] = {}) {
    const index = <Item>(list?: [string, Item][]) => new Map<Def | null, Item>(list);
    this.agents = index(lists.agents);
    this.props = index(lists.props);
    this.scenery = index(lists.scenery);
    this.areas = index(lists.areas);
    this.projectileRadii = lists.projectiles?.map(([, radius]) => radius) ?? [];
    this.objectives = index(lists.objectives);
    this.narrations = index(lists.narrations);
    this.hints = index(lists.hints);
    this.buttons = new Map(lists.buttons);
    this.variables = new Map(lists.variables);
    this.messages = new Map(lists.messages);
    this.summaries = new Map(lists.summaries);
    this.statuses = lists.statuses ?? ["downed", "trapped", "stunned", "burning"];
    this.loadouts = lists.loadouts ?? [];
    this.chat = lists.chat ?? false;
  }

  objectiveText(def: Def): string {
    return this.objectives.get(def) || spoken(def);
  }
}

export const isDown = ({ status }: Agent) => ((status.looks?.statuses ?? 0) & 1) !== 0;

/** One reply that has something to draw. */
export class Frame {
  readonly tick: number;
  /** It changes when the level is built anew. */
  readonly epoch: string;
  readonly briefing?: Briefing;
  readonly agents: Map<number, Agent>;
  readonly players: Player[];
  readonly tickRate: number;
  /** The id of the agent that is being played, if one is. */
  readonly own?: number;
  /** Whoever is playing, with or without an agent. */
  readonly me?: Player;

  constructor(
    readonly reply: Reply,
    readonly view: View,
    readonly definitions: Definitions,
    sceneKey = 0,
  ) {
    const [glimpse] = view.frames;
    this.tick = glimpse?.tick ?? 0;
    this.epoch = `${sceneKey} ${glimpse?.scene}`;
    this.briefing = glimpse?.briefing;
    this.agents = new Map(view.agents?.map((agent) => [agent.id, agent]));
    this.players = reply.game?.players ?? [];
    this.tickRate = (reply.replay ?? reply.preview ?? reply.play)?.tick_rate ?? 60;
    this.own = reply.play?.self?.id;
    this.me = this.players.find(({ seat }) => seat === reply.play?.seat);
  }

  get ended(): boolean {
    return (this.briefing?.standing.outcome ?? "running") !== "running";
  }

  bodyOf({ status }: Agent): { radius: number; height: number } {
    const { radius, height } = this.definitions.agents.get(status.def) ?? {
      radius: 0.4,
      height: 1.8,
    };
    return { radius, height: status.looks?.stance === "crouching" ? 0.75 * height : height };
  }

  nameOf({ def, seat }: { def: Def; seat: number }): string {
    const { preview } = this.reply;
    if (seat === noSeat || preview) return spoken(def).replace(preview ? /^preview / : "", "");
    return (
      this.players.find((player) => player.seat === seat)?.name ?? `${spoken(def)} ${seat + 1}`
    );
  }

  /** To a player, other players of a hostile faction are enemies. */
  sideOf({ team, faction }: { team: Team; faction?: Def | null }): Team {
    return this.reply.play?.self?.hostile.includes(`${faction ?? team}`) ? "enemies" : team;
  }

  /** Each by its name, with its stacks if it has several. */
  statusesOf({ id, status }: Agent): string[] {
    const more = this.view.statuses?.find((row) => row.id === id)?.list ?? [];
    const bits = status.looks?.statuses ?? 0;
    if (bits === 0 && more.length === 0) return [];
    return this.definitions.statuses.flatMap((name, bit) => {
      const stacks =
        more.find((one) => one.status === bit)?.stacks ?? (bit < 32 ? (bits >>> bit) & 1 : 0);
      return stacks && name ? [spoken(name) + (stacks > 1 ? ` ×${stacks}` : "")] : [];
    });
  }

  /** Whole seconds, as a countdown shows them. */
  secondsUntil(tick: number): number {
    return Math.max(Math.ceil((tick - this.tick) / this.tickRate), 0);
  }

  /** The share of their task that a player has done, if they have one. */
  progressOf(player?: Player): number | undefined {
    const task = player?.task;
    return task && Math.max(1 - (task.ends - this.tick) / task.length, 0);
  }

  /** Whoever is reviving that player. */
  rescuerOf({ agent }: Player): Player | undefined {
    return this.players.find(({ task }) => task?.subject === agent);
  }

  /** A declared value, in words. */
  textOf(value: Value, type?: string): string {
    if (Array.isArray(value)) {
      const isPlace = type === "position" && typeof value[0] === "number";
      return value.map((item) => this.textOf(item, type)).join(isPlace ? " " : ", ");
    }
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (typeof value !== "number") return value ?? "";
    const agent = type === "entity" && this.agents.get(value);
    return agent ? this.nameOf(agent.status) : `${+value.toFixed(2)}`;
  }

  /** One that is false or empty is left out, and one that is true is only named. */
  variableLines(variables: Record<string, Value> = {}): string[] {
    return Object.entries(variables).flatMap(([name, value]) => {
      const text = this.textOf(value, this.definitions.variables.get(name)?.type);
      if (value === false || text === "") return [];
      if (value === true) return [spoken(name)];
      return [`${spoken(name)}${typeof value === "number" ? "" : ":"} ${text.slice(0, 80)}`];
    });
  }
}
