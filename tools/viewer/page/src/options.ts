import { byId, make, setText, spoken } from "./dom";
import { type Action, actions, bind, keyName, usualKeys } from "./keys";

const overlayNames = {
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

/** The file may have been edited, so only values of the right kind are taken from it. */
function takeKnown(into: object, from: unknown): void {
  if (typeof from !== "object" || from === null) return;
  for (const [key, usual] of Object.entries(into)) {
    const saved = (from as Record<string, unknown>)[key];
    if (typeof usual === "object") takeKnown(usual as object, saved);
    else if (typeof saved === typeof usual) Object.assign(into, { [key]: saved });
  }
}

/** What the user has chosen, and the panels that choose it. The program keeps it in a file. */
export class Options {
  readonly values = {
    keys: { ...usualKeys },
    overlays: Object.fromEntries(overlays.map((name) => [name, false])) as Record<Overlay, boolean>,
    first_person: false,
    invert_look: false,
    sensitivity: 15,
    field_of_view: 75,
  };
  /** Not saved: a forgotten delay would look like a bad network. */
  latency = 0;
  private saved: string;
  private rebinding?: Action;
  private readonly keyButtons = new Map<Action, HTMLButtonElement>();

  constructor(text: string) {
    try {
      takeKnown(this.values, JSON.parse(text || "{}"));
    } catch {
      byId("options").append(make("p", "warning", "The saved options are not JSON."));
    }
    this.saved = JSON.stringify(this.values, null, 1);
  }

  /** The text to save, once after each change. */
  takeChange(): string | undefined {
    const text = JSON.stringify(this.values, null, 1);
    if (text === this.saved) return undefined;
    this.saved = text;
    return text;
  }

  offerOverlays(available: Overlay[]): void {
    const labels = available.map((name) => {
      const [title = "", meaning = ""] = overlayNames[name];
      const words = make("span", "", title, make("small", "", meaning));
      return make("label", "", words, this.checkbox(this.values.overlays, name));
    });
    byId("overlays").append(...labels);
  }

  offerPlayOptions(): void {
    const { values } = this;
    const panel = byId("options");
    panel.hidden = false;
    panel.append(
      this.slider("Added latency", " ms", 0, 1000, this, "latency"),
      this.slider("Mouse speed", "", 1, 60, values, "sensitivity"),
      this.slider("Field of view", "°", 50, 110, values, "field_of_view"),
      make("label", "", "Invert look", this.checkbox(values, "invert_look")),
      make("h3", "", "Keys"),
      ...actions.map((action) => make("label", "", spoken(action), this.keyButton(action))),
    );
    this.showKeys();
    // They capture, so that the press which binds a key does not also act.
    addEventListener("keydown", (event) => this.takeKey(event, event.code), true);
    addEventListener("mousedown", (event) => this.takeKey(event, `Mouse${event.button}`), true);
  }

  private takeKey(event: Event, code: string): void {
    if (!this.rebinding) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (code !== "Escape") bind(this.values.keys, this.rebinding, code);
    this.rebinding = undefined;
    this.showKeys();
  }

  private keyButton(action: Action): HTMLButtonElement {
    const button = make("button");
    button.id = `key-${action}`;
    const ask = () => {
      this.rebinding = action;
      button.blur();
      this.showKeys();
    };
    // Not on a mouse's click, which would follow the press that binds that button.
    button.onmousedown = (event) => {
      event.preventDefault();
      ask();
    };
    button.onclick = (event) => {
      if (event.detail === 0) ask();
    };
    this.keyButtons.set(action, button);
    return button;
  }

  private showKeys(): void {
    for (const [action, button] of this.keyButtons)
      setText(
        button,
        action === this.rebinding ? "Press a key" : keyName(this.values.keys[action]),
      );
  }

  private checkbox<Key extends string>(owner: Record<Key, boolean>, key: Key): HTMLInputElement {
    const box = Object.assign(make("input"), { type: "checkbox", id: key, checked: owner[key] });
    box.onchange = () => (owner[key] = box.checked);
    return box;
  }

  private slider<Key extends string>(
    title: string,
    unit: string,
    min: number,
    max: number,
    owner: Record<Key, number>,
    key: Key,
  ): HTMLElement {
    const input = Object.assign(make("input"), { type: "range", id: key, min, max });
    input.valueAsNumber = owner[key];
    const shown = make("small");
    const take = () => {
      owner[key] = input.valueAsNumber;
      setText(shown, `${input.value}${unit}`);
    };
    input.oninput = take;
    take();
    return make("label", "", make("span", "", title, shown), input);
  }
}
