import { button, byId, Keyed, make, spoken } from "../dom";
import type { Definitions, Frame } from "../frame";
import type { Action, PackAction } from "../keys";
import type { Field, Value } from "../protocol";
import type { Stage } from "../stage";

const offerKeys: Action[] = ["offer_1", "offer_2", "offer_3", "offer_4"];

/** An entity is its id, and any other field is text, as `--param` takes it. */
export interface Outgoing {
  name: string;
  fields: Record<string, string | number>;
}
interface Choice {
  label: string;
  value: string;
  chosen?: boolean;
  key?: Action;
}
/** Only `examples` may leave out a value that the message takes. */
interface Menu {
  kind: "toggle" | "offers" | "fixed" | "examples";
  choices: Choice[];
}

const isAimed = ({ type, is_list }: Field) =>
  !is_list && (type === "position" || type === "entity");

const sendable = ({ messages }: Definitions) =>
  [...messages].filter(([, { from }]) => from === "client");

/** A message with a position or an entity is sent by a key, at what the player points at. */
export function aimedMessages(definitions: Definitions): PackAction[] {
  return sendable(definitions)
    .filter(([, { fields }]) => fields.some(isAimed))
    .map(([name]): PackAction => `message.${name}`);
}

/** The values that a message of one field can take now, as far as the declarations tell. */
function menuOf(message: string, fields: Field[], frame: Frame): Menu | undefined {
  const [field] = fields;
  if (!field || fields.length > 1 || field.is_list || isAimed(field)) return undefined;
  const { name, type, examples } = field;
  const variables: Record<string, Value> = {
    ...frame.reply.game?.variables,
    ...frame.me?.variables,
  };
  const state = variables[name] ?? variables[message];
  if (type === "bool" && typeof state === "boolean")
    return {
      kind: "toggle",
      choices: [{ label: spoken(message), value: `${!state}`, chosen: state }],
    };
  if (type === "bool")
    return {
      kind: "fixed",
      choices: [true, false].map((one) => ({ label: frame.textOf(one), value: `${one}` })),
    };

  const offers = [variables[`${name}s`], variables[name]].find(Array.isArray);
  if (offers) {
    const choices = offers.map((offer, index) => ({
      label: frame.textOf(offer),
      value: type === "text" ? `${offer}` : `${index + 1}`,
    }));
    return { kind: "offers", choices };
  }
  const { loadouts } = frame.definitions;
  if (
    type === "text" &&
    loadouts.length &&
    [message, name].some((word) => /^(class|loadout)$/.test(word))
  ) {
    const choices = loadouts.map((one) => ({
      label: one,
      value: one,
      chosen: one === frame.me?.loadout,
    }));
    return { kind: "fixed", choices };
  }
  const choices = [...new Set(examples.map(String))].map((one) => ({ label: one, value: one }));
  return choices.length ? { kind: "examples", choices } : undefined;
}

function isHeardNow(message: string, { briefing, definitions, reply }: Frame): boolean {
  const during = definitions.messages.get(message)?.during;
  if (!during || during === briefing?.standing.objective) return true;
  const objectives = reply.game?.objectives ?? [];
  return objectives.some(({ def, state }) => def === during && state === "active");
}

/** One of the messages that a client may send, with a menu or a form for its fields. */
class MessageRow {
  private readonly menu = new Keyed(make("div", "menu"));
  private readonly inputs = new Map<string, HTMLInputElement>();
  private readonly aiming = make("small");
  private readonly form = make("form");
  private readonly heading = make("h3");
  readonly element = make("section", "", this.heading, this.menu.element, this.form, this.aiming);
  private readonly aimed: boolean;
  private typing = false;

  constructor(
    readonly name: string,
    readonly fields: Field[],
    private readonly stage: Stage,
    private readonly send: (message: Outgoing) => void,
  ) {
    this.element.id = `message-${name}`;
    this.heading.append(spoken(name));
    this.aimed = fields.some(isAimed);
    for (const field of fields.filter((one) => !isAimed(one))) {
      const input = make("input");
      const isBox = field.type === "bool" && !field.is_list;
      Object.assign(input, isBox ? { type: "checkbox" } : { value: `${field.examples[0] ?? ""}` });
      input.placeholder = field.type + (field.is_list ? "s, with commas" : "");
      this.inputs.set(field.name, input);
      this.form.append(make("label", "", spoken(field.name), input));
    }
    if (!this.aimed) this.form.append(make("button", "", fields.length ? "Send" : spoken(name)));
    this.form.onsubmit = (event) => {
      event.preventDefault();
      if (!this.aimed) this.sendForm();
      for (const input of this.inputs.values()) input.blur();
    };
  }

  /** An aimed field is what is under the pixel. */
  sendForm(pixel = { x: 0, y: 0 }): void {
    const fields: Outgoing["fields"] = {};
    for (const { name, type } of this.fields) {
      const input = this.inputs.get(name);
      if (input) fields[name] = input.type === "checkbox" ? `${input.checked}` : input.value;
      else if (type === "entity") fields[name] = this.stage.entityUnder(pixel);
      else fields[name] = this.stage.placeUnder(pixel).toArray().join(";");
    }
    this.send({ name: this.name, fields });
  }

  choose({ value }: Choice): void {
    this.send({
      name: this.name,
      fields: Object.fromEntries(this.fields.map(({ name }) => [name, value])),
    });
  }

  show(menu: Menu | undefined, frame: Frame): void {
    const { stage, element } = this;
    element.hidden = menu?.choices.length === 0;
    element.className = menu?.kind ?? "";
    this.heading.hidden = menu?.kind === "toggle" || this.fields.length === 0;
    this.form.hidden = !!menu && !this.typing;
    stage.say(this.aiming, this.aimed ? `Point, and press [message.${this.name}]` : "");
    const keys = menu?.choices.map(({ key }) => (key ? stage.withKeys(`[${key}] `) : "")) ?? [];
    this.menu.show([menu, keys], () => {
      const buttons = (menu?.choices ?? []).map((choice, index) => {
        const one = button(`${keys[index]}${spoken(choice.label)}`, () => this.choose(choice));
        const summary = frame.definitions.summaries.get(choice.label) ?? [];
        if (menu?.kind !== "toggle") one.append(make("small", "", spoken(summary.join(", "))));
        if (choice.chosen !== undefined) one.ariaPressed = `${choice.chosen}`;
        return one;
      });
      const other = button("…", () => (this.typing = !this.typing), "other");
      other.ariaLabel = "Type another value";
      return menu?.kind === "examples" ? [...buttons, other] : buttons;
    });
  }
}

/** The panel of all that a player can tell the pack's scripts. It is made from their declarations. */
export class Choices {
  private rows: MessageRow[] = [];
  private definitions?: Definitions;
  private readonly unsent: Outgoing[] = [];
  private offered = "";
  private keyed?: { row: MessageRow; choices: Choice[] };

  constructor(private readonly stage: Stage) {}

  /** Reads the keys, and gives the next message to send. */
  takeUnsent(pixel: { x: number; y: number }): Outgoing | undefined {
    const { input } = this.stage;
    for (const row of this.rows) if (input.tapped(`message.${row.name}`)) row.sendForm(pixel);
    const choice = this.keyed?.choices.find(({ key }) => key && input.tapped(key));
    if (choice) this.keyed?.row.choose(choice);
    return this.unsent.shift();
  }

  show(frame: Frame): void {
    const { stage } = this;
    if (frame.definitions !== this.definitions) {
      this.definitions = frame.definitions;
      const send = (message: Outgoing) => this.unsent.push(message);
      this.rows = sendable(frame.definitions).map(
        ([name, { fields }]) => new MessageRow(name, fields, stage, send),
      );
      byId("messages").replaceChildren(...this.rows.map(({ element }) => element));
    }
    byId("choices").hidden = !frame.me || this.rows.length === 0;
    this.keyed = undefined;
    for (const row of this.rows) {
      const menu: Menu | undefined = isHeardNow(row.name, frame)
        ? menuOf(row.name, row.fields, frame)
        : { kind: "fixed", choices: [] };
      if (menu?.kind === "offers" && menu.choices.length && !this.keyed) {
        menu.choices.forEach((choice, index) => (choice.key = offerKeys[index]));
        this.keyed = { row, choices: menu.choices };
      }
      row.show(menu, frame);
    }
    const offered = JSON.stringify(this.keyed?.choices ?? []);
    if (this.keyed && offered !== this.offered) {
      stage.recent.notify("You have an offer. Choose on the right, with a click or its key.");
      byId<HTMLDetailsElement>("choices").open = true;
    }
    this.offered = offered;
  }
}
