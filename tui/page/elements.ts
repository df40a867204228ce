export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Gives a parent one child for each of `items`, and has `update` bring each up to date. */
export function fill<Item>(
  id: string,
  tag: string,
  items: readonly Item[],
  update: (child: Element, item: Item) => void,
) {
  const parent = byId(id);
  if (parent.children.length !== items.length) parent.replaceChildren(...items.map(() => document.createElement(tag)));
  for (const [n, item] of items.entries()) update(parent.children[n], item);
}
