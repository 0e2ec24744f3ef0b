// All text reaches the page through these, and so is never read as markup.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function setText(target: HTMLElement | string, text: string): void {
  const element = typeof target === "string" ? byId(target) : target;
  if (element.textContent !== text) element.textContent = text;
}

/** A definition's name as words. */
export function spoken(name: string | number): string {
  return typeof name === "number" ? `#${name}` : name.replaceAll("_", " ");
}

export function clockText(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;
}

/** Its fill takes the colour of the text. */
export function bar(share: number, className = ""): HTMLElement {
  const fill = make("div");
  fill.style.width = `${100 * Math.min(Math.max(share, 0), 1)}%`;
  return make("div", `bar ${className}`, fill);
}

/** It is hidden while there is no share. */
export function setProgress(id: string, share?: number): void {
  Object.assign(byId(id), { hidden: share === undefined, value: share ?? 0 });
}

export function button(text: string, onClick: () => void, className = ""): HTMLButtonElement {
  return Object.assign(make("button", className, text), { type: "button", onclick: onClick });
}

/** An element that is filled anew only when what it shows has changed, so a click can end on it. */
export class Keyed {
  readonly element: HTMLElement;
  private shown?: string;

  constructor(target: HTMLElement | string) {
    this.element = typeof target === "string" ? byId(target) : target;
  }

  show(content: unknown, build: () => (Node | string)[]): void {
    const key = JSON.stringify(content);
    if (key !== this.shown) this.element.replaceChildren(...build());
    this.shown = key;
  }

  /** For what is never clicked, and so can be built in every frame. */
  fill(children: HTMLElement[]): void {
    const old = this.element.children;
    const isSame = (child: HTMLElement, index: number) => child.isEqualNode(old.item(index));
    if (old.length !== children.length || !children.every(isSame))
      this.element.replaceChildren(...children);
  }
}
