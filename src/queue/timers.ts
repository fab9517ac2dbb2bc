// Deadlines, held twice: in a heap to find the next one, and in a trie of paths to find a repeat
// or cancel a subtree. A trie node lives only while it has a timer at or below it.

import { wrongNumber } from "../common/checks.js";
import { Heap, type HeapItem } from "../common/heap.js";
import { CapacityError } from "./capacity-error.js";
import type { Inlet } from "./inlet.js";
import type { Settings } from "./options.js";

/** A path's timers are keyed by deadline, but for its one `activateWithin` timer. */
type Key = number | "activateWithin";

export type TimerCall = "activateAfter" | "activateWithin";

interface Timer extends HeapItem {
  readonly deadline: number;
  readonly key: Key;
  readonly node: Node;
}

class Node {
  children: Map<number, Node> | undefined;
  timers: Map<Key, Timer> | undefined;

  constructor(
    readonly parent?: Node,
    readonly segment = 0,
  ) {}

  path(): number[] {
    const path = this.parent?.path() ?? [];
    if (this.parent) path.push(this.segment);
    return path;
  }

  child(segment: number): Node {
    let child = this.children?.get(segment);
    if (!child) (this.children ??= new Map()).set(segment, (child = new Node(this, segment)));
    return child;
  }

  /** Unlinks this node, and then its ancestors, while they hold nothing. */
  prune(): void {
    if (this.timers?.size || this.children?.size) return;
    this.parent?.children?.delete(this.segment);
    this.parent?.prune();
  }
}

export class Timers implements Inlet {
  readonly #heap = new Heap<Timer>((a, b) => a.deadline < b.deadline);
  readonly #root = new Node();
  readonly #settings: Settings;
  #time = -Infinity;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  get size(): number {
    return this.#heap.size;
  }

  /** Milliseconds from the latest clock reading to the next deadline: at most 0 if one is due. */
  get delay(): number {
    return (this.#heap.first?.deadline ?? Infinity) - this.#time;
  }

  /**
   * Reads the clock, which is the caller's code, so do this before touching any state. A reading
   * that is no time leaves the last good one: it must not hold up the entries already pending.
   */
  readClock(): number {
    const { now } = this.#settings;
    const time = now();
    if (Number.isFinite(time)) this.#time = time;
    return time;
  }

  deadlineAfter(call: TimerCall, ms: number): number {
    const time = this.readClock();
    if (!Number.isFinite(time))
      throw wrongNumber(call, "the result of now()", "a finite number", time);
    return Math.ceil(time + ms);
  }

  set(call: TimerCall, path: readonly number[], deadline: number): void {
    const key = call === "activateWithin" ? call : deadline;
    let node = this.#root;
    for (const segment of path) node = node.child(segment);

    const held = node.timers?.get(key);
    if (held) {
      if (held.deadline <= deadline) return;
      this.#heap.remove(held);
    } else if (this.size >= this.#settings.maxTimers) {
      node.prune();
      throw new CapacityError(
        `${call}: the queue holds ${this.size} timers, which is its maxTimers`,
      );
    }
    const timer = { deadline, key, node, heapIndex: 0 };
    (node.timers ??= new Map()).set(key, timer);
    this.#heap.add(timer);
  }

  cancel(prefix: readonly number[]): void {
    let node: Node | undefined = this.#root;
    for (const segment of prefix) node = node?.children?.get(segment);
    if (!node) return;
    this.#empty(node);
    node.prune();
  }

  hasArrivals(): boolean {
    return this.delay <= 0;
  }

  /** Nothing to do: a parked queue sets a host timer for {@link delay}. */
  setParked(): void {}

  dispose(): void {
    this.cancel([]);
  }

  /** Hands due timers to `admit`, earliest first, until it refuses one. */
  drain(admit: (path: readonly number[]) => boolean): void {
    for (
      let timer;
      (timer = this.#heap.first) && timer.deadline <= this.#time && admit(timer.node.path());
    ) {
      this.#heap.remove(timer);
      timer.node.timers?.delete(timer.key);
      timer.node.prune();
    }
  }

  #empty(node: Node): void {
    node.timers?.forEach((timer) => this.#heap.remove(timer));
    node.children?.forEach((child) => this.#empty(child));
    node.timers = node.children = undefined;
  }
}
