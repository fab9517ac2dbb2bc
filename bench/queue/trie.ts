// The `trie` peer: a trie with a dirty stamp on each node. It checks nothing, and never frees a path.

import type { Action, Handle, Queue, Segments } from "./queue.ts";

class Node implements Handle {
  declare readonly queue: TrieQueue;
  declare readonly parent: Node | undefined;
  declare readonly segment: number;
  children: Node[] | undefined;
  dirtyAt = -1;
  /** Segments of the dirty children; and the same for the step `listedAt`, sorted. */
  dirty: number[] | undefined;
  listed: ArrayLike<number> | undefined;
  listedAt = -1;

  constructor(queue: TrieQueue, parent: Node | undefined, segment: number) {
    this.queue = queue;
    this.parent = parent;
    this.segment = segment;
  }

  /** A node is its own handle. */
  activate(): void {
    const { steps, changed } = this.queue;
    for (
      // oxlint-disable-next-line typescript/no-this-alias -- The walk to the root starts here.
      let node: Node = this;
      node.dirtyAt !== steps && node.parent !== undefined;
      node = node.parent
    ) {
      node.dirtyAt = steps;
      if (node.parent.dirty === undefined) {
        node.parent.dirty = [node.segment];
        changed.push(node.parent);
      } else node.parent.dirty.push(node.segment);
    }
  }
}

/** Picks the quickest of three sorts for the length. */
function sorted(numbers: number[]): ArrayLike<number> {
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

export class TrieQueue implements Queue {
  steps = 0;
  changed: Node[] = [];
  root: Node = new Node(this, undefined, 0);

  activator(path: Segments): Handle {
    let node = this.root;
    for (let depth = 0; depth < path.length; depth++) {
      const children = (node.children ??= []);
      node = children[path[depth]] ??= new Node(this, node, path[depth]);
    }
    return node;
  }

  activate(path: Segments): void {
    this.activator(path).activate();
  }

  advance(): void {
    const step = ++this.steps;
    while (this.changed.length > 0) {
      const node = this.changed.pop()!;
      node.listed = sorted(node.dirty!);
      node.listedAt = step;
      node.dirty = undefined;
    }
  }

  forExtensions(prefix: Segments, action: Action): void {
    let node: Node | undefined = this.root;
    for (let depth = 0; depth < prefix.length && node !== undefined; depth++)
      node = node.children?.[prefix[depth]];
    if (node === undefined || node.listedAt !== this.steps) return;
    const listed = node.listed!;
    for (let i = 0; i < listed.length; i++) action(listed[i]);
  }
}
