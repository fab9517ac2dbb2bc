// Who runs next.
//
// Entries that have *asked* for the next step wait in a plain list. That step sorts them once, onto
// a stack with the earliest on top. An entry that *joins* during the step usually belongs at or near
// the top, and is put there. Any other waits in a heap, which merges with the stack.
//
// Labels do not change during a step (see `Tree.place`), so neither does the order of what waits.

import { IDLE, MAX_RANK, STACKED, precedes, type Entry } from "./entry.js";
import { PositionHeap } from "./position-heap.js";
import { Sorter } from "./sorter.js";

/** An entry that joins may go this far down the stack. Beyond that, the heap is quicker. */
const MAX_JOIN_DEPTH = 8;

/** Room that an agenda keeps however few entries are alive. */
const KEPT_ENTRIES = 1024;

export class Agenda<T extends Entry> {
  askedCount = 0;
  inStep = false;
  // Past their counts, the two arrays hold leftovers. A disposed one keeps no callback alive.
  #asked: T[] = [];
  #stack: T[] = [];
  #stackCount = 0;
  /** Entries that were withdrawn from the stack, and are skipped when they come to its top. */
  #staleCount = 0;
  #mayHaveDisposedAsked = false;
  #sorter = new Sorter();
  readonly #heap = new PositionHeap<T>();
  /** The position that the running entry had when it started. Between steps, past every position. */
  #cursorRank = MAX_RANK + 1;
  #cursorLabel = 0;

  isAhead(rank: number, label: number): boolean {
    return rank === this.#cursorRank ? label > this.#cursorLabel : rank > this.#cursorRank;
  }

  /** Notes an entry for the next step. Each must be there once by the time that step begins. */
  ask(entry: T): void {
    this.#asked[this.askedCount++] = entry;
  }

  /** Empties the list of those that have asked, for a caller that is about to fill it afresh. */
  forgetAsked(): void {
    this.askedCount = 0;
  }

  /** Says that an entry which may have asked is now disposed. */
  noteDisposedAsked(): void {
    this.#mayHaveDisposedAsked = true;
  }

  /** Starts a step with the entries that have asked. */
  beginStep(): void {
    if (this.#mayHaveDisposedAsked) this.#dropDisposedAsked();
    this.#sorter.stack(this.#asked, this.askedCount, this.#stack);
    this.#stackCount = this.askedCount;
    this.askedCount = 0;
    this.inStep = true;
  }

  /** Takes the earliest entry that waits, and moves the cursor to it. With none, ends the step. */
  next(): T | undefined {
    const isPlain = (this.#staleCount | this.#heap.size) === 0 && this.#stackCount > 0;
    const entry = isPlain ? this.#stack[--this.#stackCount] : this.#takeOrEnd();
    if (entry === undefined) return undefined;
    entry.slot = IDLE;
    this.#cursorRank = entry.rank;
    this.#cursorLabel = entry.label;
    return entry;
  }

  /** Ends a step in which nothing waits. */
  endStep(): void {
    this.#stackCount = this.#staleCount = 0;
    this.#cursorRank = MAX_RANK + 1;
    this.inStep = false;
  }

  /** Whether any entry waits in the step in progress. */
  get hasNext(): boolean {
    return this.#heap.size > 0 || this.#stackCount > this.#staleCount;
  }

  /** Has an idle entry, which is ahead of the cursor, wait in this step. */
  join(entry: T): void {
    const stack = this.#stack;
    const top = this.#stackCount;
    // A stale entry may be out of order, or be this very entry.
    if (this.#staleCount > 0) return this.#heap.add(entry);
    if (top > 0 && precedes(stack[top - 1], entry)) return this.#joinBelowTop(entry);
    stack[top] = entry;
    entry.slot = STACKED;
    this.#stackCount = top + 1;
  }

  /** Takes an entry out of this step, if it waits in it. */
  withdraw(entry: T): void {
    if (entry.slot === STACKED) this.#staleCount++;
    else if (entry.slot !== IDLE) this.#heap.remove(entry);
    entry.slot = IDLE;
  }

  /** Those that wait in this step, in no order. */
  waiting(): T[] {
    const stacked = this.#stack.slice(0, this.#stackCount).filter(({ slot }) => slot === STACKED);
    return [...stacked, ...this.#heap.items()];
  }

  /** Those that have asked for the next step, in no order. */
  asked(): T[] {
    return this.#asked.slice(0, this.askedCount).filter((entry) => !entry.disposed);
  }

  /** Lets go of disposed entries and spare room, if they far outnumber the live. */
  shrinkTo(liveCount: number): void {
    const limit = 2 * liveCount + KEPT_ENTRIES;
    this.#heap.shrinkTo(limit);
    if (this.#asked.length > limit) this.#dropDisposedAsked();
    if (this.#stack.length > limit && !this.inStep) {
      this.#stack = [];
      this.#sorter = new Sorter();
    }
  }

  #dropDisposedAsked(): void {
    this.#asked = this.asked();
    this.askedCount = this.#asked.length;
    this.#mayHaveDisposedAsked = false;
  }

  #joinBelowTop(entry: T): void {
    const stack = this.#stack;
    let hole = this.#stackCount;
    if (hole > MAX_JOIN_DEPTH && precedes(stack[hole - 1 - MAX_JOIN_DEPTH], entry))
      return this.#heap.add(entry);
    do stack[hole] = stack[--hole];
    while (hole > 0 && precedes(stack[hole - 1], entry));
    stack[hole] = entry;
    entry.slot = STACKED;
    this.#stackCount++;
  }

  #takeOrEnd(): T | undefined {
    if (this.hasNext) return this.#takeFromEither();
    this.endStep();
    return undefined;
  }

  #takeFromEither(): T {
    const stack = this.#stack;
    const heap = this.#heap;
    while (this.#staleCount > 0 && stack[this.#stackCount - 1].slot !== STACKED) {
      this.#stackCount--;
      this.#staleCount--;
    }
    const top = this.#stackCount - 1;
    if (heap.size === 0 || (top >= 0 && precedes(stack[top], heap.first)))
      return stack[--this.#stackCount];
    const { first } = heap;
    heap.remove(first);
    return first;
  }
}
