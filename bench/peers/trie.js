// The fastest peer: a trie with a dirty stamp on each node. It checks nothing, and never frees a path.

class Node {
  children = undefined;
  dirtyAt = -1;
  /** Segments of the dirty children; and the same for the step `listedAt`, sorted. */
  dirty = undefined;
  listed = undefined;
  listedAt = -1;

  constructor(queue, parent, segment) {
    this.queue = queue;
    this.parent = parent;
    this.segment = segment;
  }

  /** A node is its own handle. */
  activate() {
    const { steps, changed } = this.queue;
    for (let node = this; node.dirtyAt !== steps && node.parent !== undefined; node = node.parent) {
      node.dirtyAt = steps;
      if (node.parent.dirty === undefined) {
        node.parent.dirty = [node.segment];
        changed.push(node.parent);
      } else node.parent.dirty.push(node.segment);
    }
  }
}

/** Picks the quickest of three sorts for the length. */
function sorted(numbers) {
  if (numbers.length > 200) return new Uint32Array(numbers).sort();
  if (numbers.length > 24) return numbers.sort((a, b) => a - b);
  for (let next = 1; next < numbers.length; next++) {
    const number = numbers[next];
    let hole = next;
    while (hole > 0 && number < numbers[hole - 1]) numbers[hole] = numbers[--hole];
    numbers[hole] = number;
  }
  return numbers;
}

export class TrieQueue {
  steps = 0;
  changed = [];
  root = new Node(this, undefined, 0);

  activator(path) {
    let node = this.root;
    for (let depth = 0; depth < path.length; depth++) {
      const children = (node.children ??= []);
      node = children[path[depth]] ??= new Node(this, node, path[depth]);
    }
    return node;
  }

  activate(path) {
    this.activator(path).activate();
  }

  advance() {
    const step = ++this.steps;
    while (this.changed.length > 0) {
      const node = this.changed.pop();
      node.listed = sorted(node.dirty);
      node.listedAt = step;
      node.dirty = undefined;
    }
  }

  forExtensions(prefix, action) {
    let node = this.root;
    for (let depth = 0; depth < prefix.length && node !== undefined; depth++)
      node = node.children?.[prefix[depth]];
    if (node === undefined || node.listedAt !== this.steps) return;
    const { listed } = node;
    for (let i = 0; i < listed.length; i++) action(listed[i]);
  }
}
