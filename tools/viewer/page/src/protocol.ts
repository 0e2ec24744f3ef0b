// What the program tells the page. The code in ../../host writes it.

export type Triple = [number, number, number];
export interface Point {
  x: number;
  y: number;
  z: number;
}
/** A definition: its name, or its number if the program cannot read the pack. */
export type Def = string | number;
export type Team = "players" | "enemies" | "world";

interface Row {
  id: number;
  position: Point;
}
export interface Agent extends Row {
  yaw: number;
  pitch: number;
  status: {
    def: Def;
    team: Team;
    seat: number;
    health_percent: number;
    action: string;
    looks?: { statuses: number; stance: string; alertness: string; suspicion: number };
  };
}
export interface Identity {
  entity: number;
  def: Def;
  team: Team;
  seat: number;
}
export interface Timed<Event> {
  tick: number;
  event: Event;
}
export interface Tell {
  caster: number;
  target: number;
  ability: Def;
  ticks: number;
}
export interface Briefing {
  waypoint: { errand: string; position: Point };
  standing: {
    objective: Def | null;
    narration: { def: Def | null; seat: number };
    shut_doors: number;
    shut?: { words: number[] };
    respawns_left: number;
    outcome: string;
  };
}

interface Leg {
  start: number;
  from: number;
  outward: boolean;
}
export interface Motion {
  stride: number;
  last: Leg;
  previous: Leg;
}
export interface Volume {
  foot: Triple;
  facing: Triple;
  size: Triple;
}

/** One frame of a view track. A track of other rules may lack any table. */
export interface View {
  frames: { tick: number; scene: number; briefing: Briefing }[];
  agents?: Agent[];
  fires?: (Row & { radius: number })[];
  scenery?: (Row & { def: Def })[];
  props?: (Row & { def: Def; orientation: Point & { w: number } })[];
  pickups?: Row[];
  usables?: (Row & { ready: boolean })[];
  movers?: (Row & { fixture: number; motion: Motion })[];
  walls?: (Row & { fixture: number; health_percent: number })[];
  "events.hits"?: Timed<{ target: number; position: Point }>[];
  "events.deaths"?: Timed<{ victim: Identity; killer: Identity; cause: string }>[];
  "events.waves"?: Timed<{ size: number }>[];
  "events.tells"?: Timed<Tell>[];
  "events.cues"?: Timed<{ kind: string; subject: number; position: Point }>[];
  "events.hints"?: Timed<{ def: Def; seat: number }>[];
}

type Named<Value> = [string, Value][];
export interface Scene {
  key: number;
  fixtures: { kind: "door" | "wall" | "mover"; box: Volume; travel: Triple; outline: Triple[][] }[];
  zones: { kind: string; zone: { centre: Triple; radius: number; box: Volume } }[];
  ladders: { foot: Triple; yaw: number; height: number }[];
  definitions: {
    agents?: Named<{ radius: number; height: number }>;
    props?: Named<{ shape: string; size: Triple }>;
    scenery?: Named<number>;
    projectiles?: Named<number>;
    objectives?: Named<string>;
    narrations?: Named<string>;
    hints?: Named<string>;
  };
}

export interface Mind {
  id: number;
  meter: number;
  target: number;
  sees_target: boolean;
  view: number;
  range: number;
  engaged?: number;
  attacking?: boolean;
  leader?: number;
  post?: Triple;
  path?: Triple[];
}

export interface Explanation {
  senses: { alertness: string; meter: number; target: number | null; sees_target: boolean };
  tickets: { engaged: number | null; attack_weight: number; waiting_since: number | null };
  leader: number | null;
  casting: string | null;
  branch: { node: string; name: string; at: string; depth: number }[];
  blackboard: { key: string; value: string }[];
  abilities: { ability: string; score: number | null; refused: string | null }[];
}

export interface Mark {
  tick: number;
  kind: string;
  what?: Def;
}
export interface ReplayState {
  title: string;
  first: number;
  last: number;
  tick_rate: number;
  step: number;
  complete: boolean;
  why_not_simulated: string;
  marks: Mark[];
  marked: boolean;
}

export interface Self {
  id: number;
  eye: Triple;
  health: number;
  max_health: number;
  stamina: number;
  held: number;
  reloading: boolean;
  scoped: boolean;
  aimed_at: number;
  slots: ({ name: string; loaded?: number; reserve?: number } | null)[];
}
export interface PlayState {
  state: "connecting" | "loading" | "playing" | "closed";
  server: string;
  name: string;
  why_closed: string;
  round_trip_ms: number;
  shot_error: number;
  stats: { projectiles_predicted: number; projectiles_confirmed: number; corrections: number };
  announcements: string[];
  seat?: number;
  tick_rate?: number;
  self?: Self | null;
}

export interface Reply {
  use?: "replay" | "play" | "preview";
  options?: string;
  error?: string;
  scene?: Scene;
  view?: View;
  names?: string[];
  minds?: Mind[];
  inspected?: { id: number; state: Record<string, unknown>; why?: Explanation };
  replay?: ReplayState;
  play?: PlayState;
  preview?: { subject: string; folder: string; version: number; tick_rate: number };
  /** One of the binary arrays; empty if it was not sent. */
  array(name: "shots" | "vertices" | "triangles" | "nav_faces" | "nav_edges"): ArrayBuffer;
}

export const noSeat = 255;
/** Bits of an agent's statuses. */
export const statusBits = { downed: 1, trapped: 2, stunned: 4, burning: 8 };
