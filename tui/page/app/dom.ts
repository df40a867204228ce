// Making and updating elements. Text only ever becomes a text node, so no name or Verilog can turn into markup.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label: string, onclick: () => void, className = ''): HTMLButtonElement {
  return element('button', { type: 'button', onclick, className }, label);
}

/** Text that has not changed is left alone, as a screen reader would read it out again. */
export function setText(target: string | Element, text: string): void {
  const node = typeof target === 'string' ? byId(target) : target;
  if (node.textContent !== text) node.textContent = text;
}

export function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

/** Keeps one child for each item, and updates children in place, so that the focus and a click under way survive. */
export function fill<Item, Child extends Element>(
  parent: Element,
  items: readonly Item[],
  make: () => Child,
  update: (child: Child, item: Item, index: number) => void,
): void {
  while (parent.childElementCount > items.length) parent.lastElementChild?.remove();
  for (let count = parent.childElementCount; count < items.length; count++) parent.append(make());
  for (const [index, item] of items.entries()) update(parent.children[index] as Child, item, index);
}

export interface Action {
  readonly label: string;
  run(): void;
}

/** Gives a button its action, or hides it if there is none. */
export function offer(id: string, action: Action | undefined): void {
  const target = byId(id);
  target.hidden = !action;
  target.onclick = () => action?.run();
  setText(target, action?.label ?? '');
}
