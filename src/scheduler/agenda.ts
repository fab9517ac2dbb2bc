// Who runs next. An entry comes to run in one of two ways:
//
//   asked    for the next step. That step *lists* these entries, and sorts them once.
//   joined   during a step, ahead of its cursor. These wait in a heap, which merges with the list.
//
// Labels do not change during a step (see `Tree.place`), so neither does the order of what waits.

import type { HeapItem } from "../common/heap.js";
import { PositionHeap } from "./position-heap.js";
import { MAX_RANK, PositionSorter, precedes, type Positioned } from "./position.js";

/** `heapIndex` is {@link IDLE}, {@link LISTED}, or a place in the heap. */
export interface Entry extends HeapItem, Positioned {
  readonly disposed: boolean;
}

/** Not waiting in the step in progress. */
export const IDLE = -1;
const LISTED = -2;

/** Room that an agenda keeps however few entries are alive. */
const KEPT_ENTRIES = 1024;

export class Agenda<T extends Entry> {
  askedCount = 0;
  inStep = false;
  #asked: (T | undefined)[] = [];
  #listed: (T | undefined)[] = [];
  #listedCount = 0;
  /** How far through the sorted list the step is. */
  #turn = 0;
  #sorter = new PositionSorter();
  readonly #joined = new PositionHeap<T>();
  /** The position that the running entry had when it started. Between steps, past every position. */
  #cursorRank = MAX_RANK + 1;
  #cursorLabel = 0;

  isAhead(rank: number, label: number): boolean {
    return rank > this.#cursorRank || (rank === this.#cursorRank && label > this.#cursorLabel);
  }

  /** Notes an entry for the next step. The caller sees to it that each comes once. */
  ask(entry: T): void {
    this.#asked[this.askedCount++] = entry;
  }

  forgetAsked(): void {
    while (this.askedCount > 0) this.#asked[--this.askedCount] = undefined;
  }

  /** Starts a step with the entries that have asked. */
  beginStep(): void {
    const entries = this.#asked;
    const { askedCount } = this;
    let count = 0;
    for (let i = 0; i < askedCount; i++) {
      const entry = entries[i]!;
      if (entry.disposed) continue;
      entry.heapIndex = LISTED;
      if (count++ < i) entries[count - 1] = entry;
    }
    for (let i = count; i < askedCount; i++) entries[i] = undefined;
    this.#sorter.sort(entries, count);
    this.#asked = this.#listed;
    this.#listed = entries;
    this.#listedCount = count;
    this.askedCount = this.#turn = 0;
    this.inStep = true;
  }

  /** Takes the earliest entry that waits, and moves the cursor to it. With none, ends the step. */
  next(): T | undefined {
    const joined = this.#joined;
    let entry = this.#firstListed();
    if (joined.size > 0 && !(entry && precedes(entry, joined.first))) {
      joined.remove((entry = joined.first));
    } else if (entry) this.#passListed();
    else {
      this.#cursorRank = MAX_RANK + 1;
      this.inStep = false;
      return undefined;
    }
    entry.heapIndex = IDLE;
    this.#cursorRank = entry.rank;
    this.#cursorLabel = entry.label;
    return entry;
  }

  /** Whether any entry waits in the step in progress. */
  get hasNext(): boolean {
    return this.#joined.size > 0 || this.#firstListed() !== undefined;
  }

  /** Has an idle entry, which is ahead of the cursor, wait in this step. */
  join(entry: T): void {
    this.#joined.add(entry);
  }

  /** Takes an entry out of this step, if it waits in it. */
  withdraw(entry: T): void {
    if (entry.heapIndex >= 0) this.#joined.remove(entry);
    entry.heapIndex = IDLE;
  }

  /** Those that wait in this step, in no order. */
  waiting(): T[] {
    const listed = this.#listed.slice(0, this.#listedCount);
    return [
      ...(listed.filter((entry) => entry?.heapIndex === LISTED) as T[]),
      ...this.#joined.items(),
    ];
  }

  /** Those that have asked for the next step, in no order. */
  asked(): T[] {
    return (this.#asked.slice(0, this.askedCount) as T[]).filter((entry) => !entry.disposed);
  }

  /** Lets go of disposed entries and spare room, if they far outnumber the live. */
  shrinkTo(liveCount: number): void {
    const limit = 2 * liveCount + KEPT_ENTRIES;
    this.#joined.shrinkTo(limit);
    if (this.#asked.length > limit) {
      this.#asked = this.asked();
      this.askedCount = this.#asked.length;
    }
    // A step in progress is reading the rest. The sorter's buffers have a quarter to spare.
    if (this.inStep || (this.#listed.length <= limit && this.#sorter.order.length <= 2 * limit))
      return;
    this.#listed = [];
    this.#listedCount = 0;
    this.#sorter = new PositionSorter();
  }

  #firstListed(): T | undefined {
    for (; this.#turn < this.#listedCount; this.#passListed()) {
      const entry = this.#listed[this.#sorter.order[this.#turn]]!;
      if (entry.heapIndex === LISTED) return entry;
    }
    return undefined;
  }

  #passListed(): void {
    this.#listed[this.#sorter.order[this.#turn++]] = undefined;
  }
}
