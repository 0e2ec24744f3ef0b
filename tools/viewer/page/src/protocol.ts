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
    faction?: Def | null;
    shield_percent?: number;
    looks?: { statuses: number; stance: string; alertness: string; suspicion: number };
  };
}
export interface Identity {
  entity: number;
  def: Def;
  team: Team;
  seat: number;
  faction?: Def | null;
  /** The weapon or the ability of a killer. */
  means?: Def | null;
  /** Only a mark has this. */
  name?: string;
}
export interface Death {
  victim: Identity;
  killer: Identity;
  cause: string;
  /** Only a replay has this. */
  body?: Agent;
}
interface Cue {
  kind: string;
  subject: number;
  object: number;
  position: Point;
  /** Only a down in a replay has these. */
  body?: Agent;
  dealer?: Agent;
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
  waypoint: { errand: string; position: Point; radius?: number };
  standing: {
    level: Def | null;
    objective: Def | null;
    narration: { def: Def | null; seat: number };
    shut_doors: number;
    shut?: { words: number[] };
    respawns_left: number;
    restarts_left: number;
    outcome: string;
    winner?: Def | null;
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
  props?: (Row & { def: Def; carrier: number; orientation: Point & { w: number } })[];
  pickups?: Row[];
  usables?: (Row & { def: Def; ready: boolean })[];
  areas?: (Row & { def: Def; owner: number })[];
  statuses?: (Row & { list: { status: number; stacks: number }[] })[];
  movers?: (Row & { fixture: number; motion: Motion })[];
  walls?: (Row & { fixture: number; health_percent: number })[];
  "events.hits"?: Timed<{ target: number; position: Point }>[];
  "events.deaths"?: Timed<Death>[];
  "events.waves"?: Timed<{ size: number }>[];
  "events.tells"?: Timed<Tell>[];
  "events.cues"?: Timed<Cue>[];
  "events.hints"?: Timed<{ def: Def; seat: number }>[];
}

/** A variable's value, or a field's. A position is a list of three numbers. */
export type Value = boolean | number | string | null | Value[];
export interface Field {
  name: string;
  type: string;
  is_list: boolean;
  examples: Value[];
}

export interface Player {
  seat: number;
  name: string;
  human: boolean;
  autoplay: boolean;
  loadout: string | null;
  agent: number;
  kills: number;
  deaths: number;
  revives: number;
  damage_dealt: number;
  damage_taken: number;
  fate: { life: "waiting" | "up" | "down" | "dead" | "out"; until: number };
  /** They are holding Use, on an object or on a downed teammate. */
  task?: { ends: number; length: number; subject: number };
  variables: Record<string, Value>;
}
export interface Objective {
  def: string;
  state: "active" | "done" | "failed";
  done: number;
  total: number;
  deadline: number;
  task: string;
  position: Triple;
}
interface Game {
  players: Player[];
  /** A team that is wiped out starts again at this tick. It is zero if that is not known. */
  restart_at: number;
  objectives: Objective[];
  variables: Record<string, Value>;
  entities: Record<number, Record<string, Value>>;
}

type Named<Item> = [string, Item][];
export interface Scene {
  key: number;
  start: Triple | null;
  fixtures: {
    kind: "door" | "wall" | "mover";
    name: string;
    box: Volume;
    travel: Triple;
    outline: Triple[][];
  }[];
  zones: { kind: string; name: string; zone: { centre: Triple; radius: number; box: Volume } }[];
  ladders: { foot: Triple; yaw: number; height: number }[];
  definitions: {
    agents?: Named<{ radius: number; height: number }>;
    props?: Named<{ shape: string; size: Triple; carriable: boolean }>;
    areas?: Named<number>;
    scenery?: Named<number>;
    projectiles?: Named<number>;
    objectives?: Named<string>;
    narrations?: Named<string>;
    hints?: Named<string>;
    buttons?: Named<string>;
    variables?: Named<{ type: string; seen_by: string }>;
    messages?: Named<{ from: string; fields: Field[]; during: string | null }>;
    summaries?: Named<string[]>;
    statuses?: string[];
    loadouts?: string[];
    chat?: boolean;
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
  victim?: Identity;
  killer?: Identity | null;
  cause?: string;
  position?: Point;
  /** One who bled out was downed at this tick. */
  downed_at?: number;
}
export interface ReplayState {
  title: string;
  first: number;
  last: number;
  tick_rate: number;
  step: number;
  end_fault: string;
  why_not_simulated: string;
  marks: Mark[];
  marked: boolean;
  /** The events do not follow on from those of the last frame, but are all the recent ones. */
  jumped?: boolean;
  damage?: { cause: string; resumes_at: number | null };
}

export interface Gear {
  name: string;
  loaded?: number;
  reserve?: number;
  heat?: number;
  overheated: boolean;
}
export interface Ability {
  name: string;
  button: string;
  charges: number;
  most_charges: number;
  ticks_to_charge: number;
  blocker: string;
}
export interface Line {
  serial: number;
  kind: "chat" | "announcement" | "message" | "fault";
  name?: string;
  text?: string;
  fields?: Record<string, Value>;
}
export interface Self {
  id: number;
  eye: Triple;
  health: number;
  max_health: number;
  shield: number;
  max_shield: number;
  stamina: number;
  downed: boolean;
  held: number;
  reloading: boolean;
  scoped: boolean;
  aimed_at: number;
  slots: (Gear | null)[];
  abilities: Ability[];
  statuses: { name: string; stacks: number; ticks_left: number }[];
  faction: string;
  hostile: string[];
  /** What the key of Use would do, and for how many ticks it must be held. */
  prompt: { verb: string; id: number; name: string; position: Triple; hold: number } | null;
}
export interface PlayState {
  state: "connecting" | "loading" | "playing" | "closed";
  server: string;
  why_closed: string;
  refused: boolean;
  wants_password: boolean;
  /** The server has sent nothing for so many seconds, of so many that are allowed. */
  silence: number;
  patience: number;
  driving: boolean;
  round_trip_ms: number;
  shot_error: number;
  stats: { projectiles_predicted: number; projectiles_confirmed: number; corrections: number };
  lines: Line[];
  closes_at?: number;
  route?: Triple[];
  seat?: number;
  tick_rate?: number;
  self?: Self | null;
}

export interface Reply {
  use?: "replay" | "play" | "preview";
  options?: Record<string, unknown>;
  error?: string;
  scene?: Scene;
  view?: View;
  game?: Game;
  minds?: Mind[];
  inspected?: { id: number; state: Record<string, unknown>; why?: Explanation };
  replay?: ReplayState;
  play?: PlayState;
  preview?: {
    subject: string;
    note: string;
    script_error: string;
    folder: string;
    version: number;
    tick_rate: number;
  };
  /** One of the binary arrays; empty if it was not sent. */
  array(name: "shots" | "vertices" | "triangles" | "nav_faces" | "nav_edges"): ArrayBuffer;
}

export const noSeat = 255;
