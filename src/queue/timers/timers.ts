// Deadlines, held twice: in a heap to find the next one, and in a trie to find those of a path.

import { wrongNumber } from "../../common/checks.js";
import { CapacityError } from "../capacity-error.js";
import type { Settings } from "../options.js";
import type { ActivationSource, Intake } from "../door.js";
import { Heap } from "./heap.js";
import { TrieNode, type Timer } from "./trie.js";

export interface TimerKind {
  /** The public call that sets such a timer. */
  readonly call: string;
  /** A path holds one timer for each key. No deadline is a fraction, so other kinds use those. */
  keyFor(deadline: number): number;
  /** The deadline that stands when a timer with the same key is set again. */
  choose(held: number, asked: number): number;
}

export const AFTER: TimerKind = {
  call: "activateAfter",
  keyFor: (deadline) => deadline,
  choose: (held) => held,
};

export const WITHIN: TimerKind = {
  call: "activateWithin",
  keyFor: () => 1 / 4,
  choose: (held, asked) => Math.min(held, asked),
};

export const DEBOUNCE: TimerKind = {
  call: "debounce",
  keyFor: () => 1 / 2,
  choose: (_, asked) => asked,
};

export class Timers implements ActivationSource {
  readonly #heap = new Heap<Timer>();
  readonly #root = new TrieNode();
  readonly #settings: Settings;
  #time = -Infinity;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  get size(): number {
    return this.#heap.size;
  }

  /** `Infinity` with no timer. */
  get nextDeadline(): number {
    return this.#heap.firstKey;
  }

  /** From the latest clock reading to the next deadline: at most 0 if one is due. */
  get delayMs(): number {
    return this.nextDeadline - this.#time;
  }

  /** Reads the clock, if there is a timer that it could show to be due. */
  refresh(): void {
    if (this.size > 0) this.#readClock();
  }

  deadlineAfter(call: string, ms: number): number {
    const time = this.#readClock();
    if (!Number.isFinite(time))
      throw wrongNumber(call, "the result of now()", "a finite number", time);
    return Math.ceil(time + ms);
  }

  /** A deadline of `Infinity` is never: it takes no timer, and drops the one that it replaces. */
  set(kind: TimerKind, path: readonly number[], deadline: number): void {
    const key = kind.keyFor(deadline);
    const held = this.#find(path)?.timer(key);
    if (held) this.#move(held, kind.choose(this.#heap.keyOf(held), deadline));
    else if (deadline < Infinity) this.#add(kind.call, path, key, deadline);
  }

  cancel(prefix: readonly number[]): void {
    for (const timer of this.#find(prefix)?.collect([]) ?? []) this.#remove(timer);
  }

  hasArrivals(): boolean {
    return this.delayMs <= 0;
  }

  /** Earliest first. */
  drain(intake: Intake): void {
    while (this.hasArrivals() && intake.admit(this.#heap.first.node.path())) {
      this.#remove(this.#heap.first);
    }
  }

  dispose(): void {
    this.cancel([]);
  }

  /**
   * The clock is the caller's code, so read it before touching any state. A reading that is no time
   * leaves the last good one: it must not hold up the entries already pending.
   */
  #readClock(): number {
    const { now } = this.#settings;
    const time = now();
    if (Number.isFinite(time)) this.#time = time;
    return time;
  }

  #find(path: readonly number[]): TrieNode | undefined {
    let node: TrieNode | undefined = this.#root;
    for (let i = 0; node && i < path.length; i++) node = node.child(path[i]);
    return node;
  }

  #add(call: string, path: readonly number[], key: number, deadline: number): void {
    if (this.size >= this.#settings.maxTimers) {
      throw new CapacityError(
        `${call}: the queue holds ${this.size} timers, which is its maxTimers`,
      );
    }
    let node = this.#root;
    for (const segment of path) node = node.child(segment) ?? node.addChild(segment);
    this.#heap.add(node.addTimer(key), deadline);
  }

  #move(timer: Timer, deadline: number): void {
    if (deadline === Infinity) this.#remove(timer);
    else this.#heap.move(timer, deadline);
  }

  #remove(timer: Timer): void {
    this.#heap.remove(timer);
    timer.node.removeTimer(timer);
  }
}
