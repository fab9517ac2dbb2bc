export function byId(id) {
  return document.getElementById(id);
}

export function element(tag, properties = {}, children = []) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Leaves equal text alone, so that a selection survives and a live region stays quiet. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Fills the `data-field` elements under `root` from the properties of `texts`. */
export function setFields(root, texts) {
  for (const [field, text] of Object.entries(texts)) {
    setText(root.querySelector(`[data-field="${field}"]`), text);
  }
}
