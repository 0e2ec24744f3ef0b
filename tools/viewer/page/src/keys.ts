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
  offer_1: "Digit5",
  offer_2: "Digit6",
  offer_3: "Digit7",
  offer_4: "Digit8",
  scores: "Tab",
  chat: "KeyM",
  camera: "KeyV",
  turn_left: "KeyZ",
  turn_right: "KeyX",
};
/** A pack's actions take the first of these that are free. */
export const spareKeys = [
  ...[..."HJNKUIOP"].map((letter) => `Key${letter}`),
  ...["Digit9", "Digit0", "Minus", "Equal", "BracketLeft", "BracketRight", "Semicolon", "Quote"],
  ...["Comma", "Period", "Slash", "Backslash", "Backquote"],
];

/** One of the pack's buttons, or one of its messages that is aimed. */
export type PackAction = `button.${string}` | `message.${string}`;
export type Action = keyof typeof usualKeys | PackAction;
export type Bindings = Partial<Record<Action, string>>;

export const actionsOf = (bindings: Bindings) => Object.keys(bindings) as Action[];

/** Browsers name keys as in KeyF, F5 and ShiftLeft. With an empty code, an action has none. */
export const isKeyCode = (code: string) =>
  /^(|F\d+|Key[A-Z]|(?!Key.$)[A-Z][a-z][A-Za-z\d]*)$/.test(code);

/** An action has one key, and a key one action. Gives whichever is left with none. */
export function bind(bindings: Bindings, action: Action, code: string): Action | undefined {
  const loser = actionsOf(bindings).find((other) => other !== action && bindings[other] === code);
  bindings[action] = code;
  if (!code || !loser) return undefined;
  bindings[loser] = "";
  return loser;
}

/** A code is a place on the keyboard. These are what the user's own has printed there. */
const legends = new Map(
  Object.entries({ Comma: ",", Period: ".", BracketLeft: "[", BracketRight: "]" }),
);

/** Not every browser tells the layout, so each press teaches it too. */
export function learnLayout(): void {
  const learn = (legend: string, code: string) => {
    if (/^\S$/u.test(legend) && !/^(Digit|Numpad)/.test(code)) legends.set(code, legend);
  };
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<Map<string, string>> } };
  keyboard?.getLayoutMap().then(
    (layout) => layout.forEach(learn),
    () => undefined,
  );
  const onPress = ({ key, code, shiftKey, altKey, ctrlKey }: KeyboardEvent) => {
    if (!shiftKey && !altKey && !ctrlKey) learn(key, code);
  };
  addEventListener("keydown", onPress, true);
}

export function keyName(code = ""): string {
  const mouse = ["Left click", "Middle click", "Right click"];
  if (code.startsWith("Mouse")) return mouse[Number(code.slice(5))] ?? code;
  const legend = legends.get(code);
  // A letter such as ß has two for its capital.
  if (legend) return legend.toUpperCase().length === 1 ? legend.toUpperCase() : legend;
  return code.replace(/^(Key|Digit)/, "").replace(/(.+)(Left|Right)$/, "$2 $1") || "unbound";
}

/** Puts the bound key in for [Jump], [lock on], a pack's [Gadget] and the like. */
export function withKeys(text: string, bindings: Bindings): string {
  const plain = (name: string) => name.toLowerCase().replace(/^(button|message)\.|[ _-]/g, "");
  return text.replace(/\[([^[\]]{1,80})\]/g, (whole, name: string) => {
    const all = actionsOf(bindings);
    const action = all.find((one) => one === name) ?? all.find((one) => plain(one) === plain(name));
    return action ? `[${keyName(bindings[action])}]` : whole;
  });
}
