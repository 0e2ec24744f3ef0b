/** Each action, and the key or mouse button that it starts with. */
export const usualKeys = {
  forward: "KeyW",
  back: "KeyS",
  left: "KeyA",
  right: "KeyD",
  fire: "Mouse0",
  scope: "Mouse2",
  jump: "Space",
  dash: "KeyQ",
  sprint: "ShiftLeft",
  crouch: "KeyC",
  use: "KeyE",
  reload: "KeyR",
  melee: "KeyF",
  block: "KeyB",
  light: "KeyL",
  lock_on: "KeyT",
  swap_projectile: "KeyY",
  drop: "KeyG",
  proceed: "Enter",
  weapon_1: "Digit1",
  weapon_2: "Digit2",
  weapon_3: "Digit3",
  weapon_4: "Digit4",
  camera: "KeyV",
  turn_left: "KeyZ",
  turn_right: "KeyX",
};
export type Action = keyof typeof usualKeys;
export type Bindings = Record<Action, string>;
export const actions = Object.keys(usualKeys) as Action[];

/** An action has one key, and a key one action: whichever had it is left with none. */
export function bind(bindings: Bindings, action: Action, code: string): void {
  for (const other of actions) if (bindings[other] === code) bindings[other] = "";
  bindings[action] = code;
}

export function keyName(code: string): string {
  const mouse = ["Left click", "Middle click", "Right click"];
  if (code.startsWith("Mouse")) return mouse[Number(code.slice(5))] ?? code;
  return code.replace(/^(Key|Digit)/, "").replace(/(.+)(Left|Right)$/, "$2 $1") || "unbound";
}

/** Puts the bound key in for [Jump], [lock on] and the like. Other brackets stay. */
export function withKeys(text: string, bindings: Bindings): string {
  const plain = (name: string) => name.toLowerCase().replace(/[ _-]/g, "");
  return text.replace(/\[([^[\]]{1,32})\]/g, (whole, name: string) => {
    const action = actions.find((candidate) => plain(candidate) === plain(name));
    return action ? `[${keyName(bindings[action])}]` : whole;
  });
}
