// Timers by path, to find a repeat or to cancel a subtree. A node lives only while it has a timer
// at or below it.

import type { HeapItem } from "./heap.js";
import { Table, type TableItem } from "./table.js";

export interface Timer extends HeapItem, TableItem<Timer> {
  readonly node: TrieNode;
}

export class TrieNode implements TableItem<TrieNode> {
  /** The path's last segment, as a signed integer, which an engine stores without a box. */
  readonly key: number;
  next: TrieNode | undefined = undefined;
  readonly #parent: TrieNode | undefined;
  #children: Table<TrieNode> | undefined;
  /** Most paths have one timer, and that one needs no table. */
  #timer: Timer | undefined;
  #otherTimers: Table<Timer> | undefined;

  constructor(parent?: TrieNode, segment = 0) {
    this.key = segment | 0;
    this.#parent = parent;
  }

  path(): number[] {
    const path = this.#parent?.path() ?? [];
    if (this.#parent) path.push(this.key >>> 0);
    return path;
  }

  child(segment: number): TrieNode | undefined {
    return this.#children?.get(segment | 0);
  }

  addChild(segment: number): TrieNode {
    const child = new TrieNode(this, segment);
    (this.#children ??= new Table()).add(child);
    return child;
  }

  timer(key: number): Timer | undefined {
    return this.#timer?.key === key ? this.#timer : this.#otherTimers?.get(key);
  }

  addTimer(key: number): Timer {
    const timer: Timer = { key, next: undefined, heapIndex: 0, node: this };
    if (this.#timer === undefined) this.#timer = timer;
    else (this.#otherTimers ??= new Table()).add(timer);
    return timer;
  }

  removeTimer(timer: Timer): void {
    if (timer === this.#timer) this.#timer = undefined;
    else this.#otherTimers?.delete(timer);
    if (this.#otherTimers?.size === 0) this.#otherTimers = undefined;
    this.#prune();
  }

  /** Adds the timers at and below this node to `timers`, and returns that. */
  collect(timers: Timer[]): Timer[] {
    if (this.#timer) timers.push(this.#timer);
    for (const timer of this.#otherTimers?.items() ?? []) timers.push(timer);
    for (const child of this.#children?.items() ?? []) child.collect(timers);
    return timers;
  }

  /** Unlinks this node, and then its ancestors, while they hold nothing. */
  #prune(): void {
    const parent = this.#parent;
    if (!parent || this.#timer || this.#otherTimers || this.#children) return;
    parent.#children?.delete(this);
    if (parent.#children?.size === 0) parent.#children = undefined;
    parent.#prune();
  }
}
