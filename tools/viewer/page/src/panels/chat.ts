import { Vector3 } from "three";

import { byId, Keyed, make, spoken } from "../dom";
import type { Frame } from "../frame";
import type { Field, Line, Triple } from "../protocol";
import type { Stage } from "../stage";

const mostLines = 8;
const millisecondsToRead = 15_000;

/** Chat, an operator's announcements, and the messages that the pack's scripts send. */
export class Chat {
  /** The serial of the newest line. */
  heard = 0;
  private lines: { element: HTMLElement; until: number }[] = [];
  private readonly unsent: string[] = [];
  private readonly list = new Keyed("lines");
  private readonly field = byId<HTMLInputElement>("say");
  private opened = false;

  constructor(private readonly stage: Stage) {
    const { field } = this;
    // At once, and not in the next frame, or the first letters would be taken for actions.
    stage.input.onPress("chat", () => {
      if (!stage.frame?.definitions.chat) return;
      field.hidden = false;
      field.focus();
    });
    field.onblur = () => (field.hidden = true);
    field.onkeydown = (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      if (event.key === "Enter" && field.value.trim()) this.unsent.push(field.value.trim());
      field.value = "";
      field.blur();
    };
  }

  takeUnsent(): string | undefined {
    return this.unsent.shift();
  }

  show(news: Line[], frame?: Frame): void {
    const now = performance.now();
    for (const line of news) {
      this.heard = line.serial;
      const element = this.render(line, frame);
      // A refusal that comes again and again would push out all else.
      if (line.kind === "message")
        this.lines = this.lines.filter((old) => !old.element.isEqualNode(element));
      this.lines.push({ element, until: now + millisecondsToRead });
    }
    this.opened = true;
    this.lines = this.lines.slice(-mostLines);
    const shown = this.lines.filter(({ until }) => now < until || !this.field.hidden);
    this.list.fill(shown.map(({ element }) => element));
  }

  private render({ kind, name = "", text = "", fields = {} }: Line, frame?: Frame): HTMLElement {
    // A page that has just been opened is told of old lines too.
    const fresh = this.opened && frame;
    if (kind === "chat") return make("li", "", make("b", "players", `${name}: `), text);
    if (kind === "announcement" && fresh) this.stage.recent.notify(text);
    if (kind !== "message") return make("li", "warning", text);

    const declared = frame?.definitions.messages.get(name)?.fields ?? [];
    const place = declared.find(({ type, is_list }) => type === "position" && !is_list);
    const valueOf = (field: Field) => frame?.textOf(fields[field.name] ?? null, field.type);
    const parts = declared
      .filter((field) => field !== place)
      .map((field) => `${spoken(field.name)} ${valueOf(field)}`);
    // A message that is only a text reads better without the field's name.
    const [only] = declared.length === 1 ? declared.filter(({ type }) => type === "text") : [];
    const sentence = only
      ? `${spoken(name)}: ${valueOf(only)}`
      : `${spoken(name)} ${parts.join(", ")}`.trim();
    if (place && fresh) {
      const position = new Vector3(...(fields[place.name] as Triple));
      this.stage.recent.pings.push({ tick: frame.tick, event: { text: sentence, position } });
    }
    return make("li", "good", sentence);
  }
}
