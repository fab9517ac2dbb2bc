export function find<Found extends HTMLElement>(
  selector: string,
  root: ParentNode = document,
): Found {
  const found = root.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export function byId<Found extends HTMLElement>(id: string): Found {
  return find<Found>(`#${id}`);
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  children: Node[] = [],
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Leaves equal text alone, so that a selection survives and a live region stays quiet. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Fills the `data-field` elements under `root` from the properties of `texts`. */
export function setFields(root: ParentNode, texts: Record<string, string>): void {
  for (const [field, text] of Object.entries(texts)) {
    setText(find(`[data-field="${field}"]`, root), text);
  }
}
