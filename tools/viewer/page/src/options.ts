import {
  type Action,
  actionsOf,
  bind,
  type Bindings,
  isKeyCode,
  type PackAction,
  spareKeys,
  usualKeys,
} from "./keys";
import type { Link } from "./link";

export const overlayNames = {
  navmesh: ["Navmesh", "Where enemies can walk"],
  paths: ["Paths", "The way each is going"],
  sight: ["Sight", "Fields of view, and who is seen"],
  meters: ["Detection meters", "How near each is to noticing"],
  tickets: ["Tickets", "Engaged; red if it may attack now"],
  formations: ["Formations", "Leaders, and their soldiers' posts"],
  fire: ["Fire", "How far each fire reaches"],
  server_shots: ["Server's projectiles", "White: where the server has them"],
};
export type Overlay = keyof typeof overlayNames;
const overlays = Object.keys(overlayNames) as Overlay[];

type Tree = Record<string, unknown>;
const isTree = (value: unknown): value is Tree => typeof value === "object" && value !== null;

/** The file may have been edited. Gives the names of the values that are of no use. */
function takeKnown(into: Tree, from: Tree, path = ""): string[] {
  return Object.entries(from).flatMap(([key, saved]) => {
    const usual = Object.hasOwn(into, key) ? into[key] : undefined;
    if (isTree(usual) && isTree(saved)) return takeKnown(usual, saved, `${key}.`);
    // Those of another pack's actions are kept for when it is played.
    if (isTree(usual) || typeof saved !== typeof usual)
      return key.includes(".") ? [] : [path + key];
    into[key] = saved;
    return [];
  });
}

function changesOf(now: Tree, before: Tree): Tree | undefined {
  const changes = Object.entries(now).flatMap(([key, value]) => {
    const old = before[key];
    const change = isTree(value) && isTree(old) ? changesOf(value, old) : value;
    return change === undefined || change === old ? [] : [[key, change] as const];
  });
  return changes.length ? Object.fromEntries(changes) : undefined;
}

/** What the user has chosen. Only changes are sent to the program, which keeps them in a file. */
export class Options {
  readonly values = {
    keys: { ...usualKeys } as Bindings,
    overlays: Object.fromEntries(overlays.map((name) => [name, false])) as Record<Overlay, boolean>,
    first_person: false,
    invert_look: false,
    show_route: true,
    sensitivity: 15,
    field_of_view: 75,
  };
  /** Not saved: a forgotten delay would look like a bad network. */
  latency = 0;
  /** What is wrong with the file, if anything. */
  fault = "";
  private packActions: PackAction[] = [];
  private saved: Tree = {};
  private told = structuredClone(this.values);
  private stale = true;

  constructor() {
    // Another page or an editor may have changed the file meanwhile.
    addEventListener("focus", () => (this.stale = true));
  }

  /** Saves any change, and takes up those that others have saved. */
  async sync(link: Link): Promise<void> {
    const changes = changesOf(this.values, this.told);
    if (!changes && !this.stale) return;
    this.stale = false;
    this.told = structuredClone(this.values);
    const { options, error } = await link.ask({ options: changes ?? {} });
    this.fault = error ?? "";
    if (!options) return;
    this.saved = options;
    this.adopt();
  }

  setPackActions(actions: PackAction[]): void {
    if (`${actions}` === `${this.packActions}`) return;
    this.packActions = actions;
    this.adopt();
  }

  resetKeys(chosen: Tree = {}): void {
    const { keys } = this.values;
    for (const action of actionsOf(keys)) Reflect.deleteProperty(keys, action);
    Object.assign(keys, usualKeys);
    for (const action of this.packActions) keys[action] = "";
    for (const [action, code] of Object.entries(chosen))
      if (Object.hasOwn(keys, action) && typeof code === "string")
        bind(keys, action as Action, code);
    for (const action of this.packActions.filter((one) => !(one in chosen)))
      keys[action] = spareKeys.find((code) => !Object.values(keys).includes(code)) ?? "";
  }

  private adopt(): void {
    const { values, saved } = this;
    const untold = changesOf(values, this.told) ?? {};
    const keys = Object.entries(isTree(saved.keys) ? saved.keys : {});
    const misspelt = keys.filter(([, code]) => typeof code === "string" && !isKeyCode(code));
    const useless = [...takeKnown(values, saved), ...misspelt.map(([action]) => `keys.${action}`)];
    if (useless.length) this.fault = `These are ignored in viewer.json: ${useless.join(", ")}`;
    this.resetKeys(Object.fromEntries(keys.filter((entry) => !misspelt.includes(entry))));
    this.told = structuredClone(values);
    takeKnown(values, untold);
  }
}
