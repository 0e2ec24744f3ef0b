import { byId, Keyed, make, setText, spoken } from "../dom";
import { type Action, actionsOf, bind, keyName } from "../keys";
import { type Options, type Overlay, overlayNames } from "../options";

const titleOf = (action: Action) => spoken(action.replace(/^\w+\./, ""));

/** The panels that choose overlays, options and keys. */
export class Settings {
  private rebinding?: Action;
  private readonly refreshers: (() => void)[] = [];
  private readonly keyList = new Keyed(make("div"));
  private readonly advice = make("p", "warning");

  constructor(private readonly options: Options) {}

  offerOverlays(available: Overlay[]): void {
    const labels = available.map((name) => {
      const [title = "", meaning = ""] = overlayNames[name];
      const words = make("span", "", title, make("small", "", meaning));
      return make("label", "", words, this.checkbox(this.options.values.overlays, name));
    });
    byId("overlays").append(...labels);
  }

  offerPlayOptions(): void {
    const { options, advice } = this;
    const { values } = options;
    const reset = Object.assign(make("button", "", "Reset keys"), { id: "reset-keys" });
    reset.onclick = () => {
      options.resetKeys();
      setText(advice, "");
    };
    advice.id = "key-advice";
    const panel = byId("options");
    panel.hidden = false;
    panel.append(
      this.slider("Added latency", " ms", 0, 1000, options, "latency"),
      this.slider("Mouse speed", "", 1, 60, values, "sensitivity"),
      this.slider("Field of view", "°", 50, 110, values, "field_of_view"),
      make("label", "", "Invert look", this.checkbox(values, "invert_look")),
      make("label", "", "Show the way", this.checkbox(values, "show_route")),
      make("h3", "", "Keys"),
      reset,
      this.keyList.element,
      advice,
    );
    this.refreshers.push(() => this.showKeys());
    // They capture, so that the press which binds a key does not also act.
    addEventListener("keydown", (event) => this.takeKey(event, event.code), true);
    addEventListener("mousedown", (event) => this.takeClick(event), true);
  }

  /** The values can also change from elsewhere. */
  show(): void {
    for (const refresh of this.refreshers) refresh();
  }

  /** A click on a panel is no choice of a button: it may be the second half of a double click. */
  private takeClick(event: MouseEvent): void {
    if (event.target === byId("world")) this.takeKey(event, `Mouse${event.button}`);
    else if (this.rebinding) this.finish("");
  }

  private takeKey(event: Event, code: string): void {
    if (!this.rebinding) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const loser = code !== "Escape" && bind(this.options.values.keys, this.rebinding, code);
    this.finish(loser ? `That was the key of ${titleOf(loser)}, which now has none.` : "");
  }

  private finish(advice: string): void {
    this.rebinding = undefined;
    setText(this.advice, advice);
  }

  private keyRow(action: Action): HTMLElement {
    const button = make("button");
    button.id = `key-${action}`;
    const ask = () => {
      this.rebinding = action;
      button.blur();
      setText(this.advice, "Press a key, or click on the game. Escape cancels.");
    };
    button.onclick = ask;
    return make("label", "", titleOf(action), button);
  }

  private showKeys(): void {
    const { keys } = this.options.values;
    const actions = actionsOf(keys);
    this.keyList.show(actions, () => actions.map((action) => this.keyRow(action)));
    for (const action of actions) {
      const button = byId(`key-${action}`);
      setText(button, action === this.rebinding ? "Press a key" : keyName(keys[action]));
      button.classList.toggle("warning", !keys[action]);
    }
  }

  private checkbox<Key extends string>(owner: Record<Key, boolean>, key: Key): HTMLInputElement {
    const box = Object.assign(make("input"), { type: "checkbox", id: key });
    box.onchange = () => (owner[key] = box.checked);
    this.refreshers.push(() => (box.checked = owner[key]));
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
    const shown = make("small");
    input.oninput = () => (owner[key] = input.valueAsNumber);
    this.refreshers.push(() => {
      // The slider holds a value from the file to its own range.
      if (input.valueAsNumber !== owner[key]) input.valueAsNumber = owner[key];
      owner[key] = input.valueAsNumber;
      setText(shown, `${input.value}${unit}`);
    });
    return make("label", "", make("span", "", title, shown), input);
  }
}
