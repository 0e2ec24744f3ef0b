import type { Agent, Briefing, Def, Reply, Scene, View } from "./protocol";
import { spoken } from "./dom";
import { noSeat } from "./protocol";

/** The sizes and texts of a pack's definitions. */
export class Definitions {
  readonly agents;
  readonly props;
  readonly scenery;
  readonly projectileRadii;
  readonly objectives;
  readonly narrations;
  readonly hints;

  constructor(lists: Scene["definitions"] = {}) {
    const index = <Value>(list?: [string, Value][]) => new Map<Def | null, Value>(list);
    this.agents = index(lists.agents);
    this.props = index(lists.props);
    this.scenery = index(lists.scenery);
    this.projectileRadii = lists.projectiles?.map(([, radius]) => radius) ?? [];
    this.objectives = index(lists.objectives);
    this.narrations = index(lists.narrations);
    this.hints = index(lists.hints);
  }
}

/** One reply that has something to draw. */
export class Frame {
  readonly tick: number;
  /** It changes when the level is built anew. */
  readonly epoch: number;
  readonly briefing?: Briefing;
  readonly agents: Map<number, Agent>;
  readonly tickRate: number;
  /** The id of the agent that is being played, if one is. */
  readonly own?: number;

  constructor(
    readonly reply: Reply,
    readonly view: View,
    readonly definitions: Definitions,
  ) {
    const [glimpse] = view.frames;
    this.tick = glimpse?.tick ?? 0;
    this.epoch = glimpse?.scene ?? 0;
    this.briefing = glimpse?.briefing;
    this.agents = new Map(view.agents?.map((agent) => [agent.id, agent]));
    this.tickRate = (reply.replay ?? reply.preview ?? reply.play)?.tick_rate ?? 60;
    this.own = reply.play?.self?.id;
  }

  bodyOf({ status }: Agent): { radius: number; height: number } {
    const { radius, height } = this.definitions.agents.get(status.def) ?? {
      radius: 0.4,
      height: 1.8,
    };
    return { radius, height: status.looks?.stance === "crouching" ? 0.75 * height : height };
  }

  nameOf({ def, seat }: { def: Def; seat: number }): string {
    const { play, preview, names } = this.reply;
    if (seat === noSeat || preview) return spoken(def).replace(preview ? /^preview / : "", "");
    return (seat === play?.seat ? play.name : names?.[seat]) || `${spoken(def)} ${seat + 1}`;
  }
}
