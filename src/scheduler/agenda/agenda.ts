// Who runs next.
//
// Entries that have *asked* for the next step wait in a plain list. That step sorts them once, onto
// a stack with the earliest on top. An entry that *joins* during the step usually belongs at or near
// the top, and is put there. Any other waits in a heap, which merges with the stack.
//
// Adding a node may change labels, but never their order. So nothing here keeps a copy of one.

import { ASKED_IN, IDLE, SLOT, STACKED, follows, precedes, type Entry } from "./entry.js";
import { PositionHeap } from "./position-heap.js";
import { Sorter } from "./sorter.js";

/** An entry that joins may go this far down the stack. Beyond that, the heap is quicker. */
const MAX_JOIN_DEPTH = 8;

/** Room that an agenda keeps however few entries are alive. */
const KEPT_ENTRIES = 1024;

export class Agenda<T extends Entry> {
  #step = 0;
  #askedCount = 0;
  #disposedAskedCount = 0;
  // Past their counts, the two arrays hold leftovers. A disposed one keeps no callback alive.
  #asked: T[] = [];
  #stack: T[] = [];
  #stackCount = 0;
  /** Entries that were withdrawn from the stack, and are skipped when they come to its top. */
  #staleCount = 0;
  #sorter = new Sorter();
  readonly #heap = new PositionHeap<T>();
  /** The entry that started last, and the rank that it had then. Until one starts, that is -1. */
  #cursor: T | undefined;
  #cursorRank = -1;

  /** The number of steps begun. */
  get step(): number {
    return this.#step;
  }

  get cursor(): T | undefined {
    return this.#cursor;
  }

  /** The number of live entries that have asked for the next step. */
  get askedCount(): number {
    return this.#askedCount - this.#disposedAskedCount;
  }

  /** Whether any entry waits in the step in progress. */
  get hasNext(): boolean {
    return this.#heap.size > 0 || this.#stackCount > this.#staleCount;
  }

  /** Whether `entry`, if it had `rank`, would be after the cursor. */
  isAhead(entry: T, rank: number): boolean {
    return follows(entry, rank, this.#cursor!, this.#cursorRank);
  }

  hasAsked(entry: T): boolean {
    return entry[ASKED_IN] === this.#step;
  }

  /** Notes an entry for the next step. Each must be there once by the time that step begins. */
  ask(entry: T): void {
    entry[ASKED_IN] = this.#step;
    this.#asked[this.#askedCount++] = entry;
  }

  /** As `ask`, unless the entry has asked or is disposed. Returns whether it did anything. */
  askOnce(entry: T): boolean {
    if (this.hasAsked(entry) || entry.disposed) return false;
    this.ask(entry);
    return true;
  }

  /** Empties the list of those that have asked, for a caller that is about to fill it afresh. */
  forgetAsked(): void {
    this.#askedCount = this.#disposedAskedCount = 0;
  }

  /** Takes an entry that is now disposed out of this step and the next. */
  forget(entry: T): void {
    this.withdraw(entry);
    if (this.hasAsked(entry)) this.#disposedAskedCount++;
  }

  /** Starts a step with the entries that have asked. */
  beginStep(): void {
    if (this.#disposedAskedCount > 0) this.#dropDisposedAsked();
    this.#sorter.stack(this.#asked, this.#askedCount, this.#stack);
    this.#stackCount = this.#askedCount;
    this.#askedCount = this.#staleCount = 0;
    this.#cursorRank = -1;
    this.#step++;
  }

  /** Takes the earliest entry that waits, if any, and moves the cursor to it. */
  next(): T | undefined {
    const isPlain = (this.#staleCount | this.#heap.size) === 0 && this.#stackCount > 0;
    if (!isPlain && !this.hasNext) return undefined;
    const entry = isPlain ? this.#stack[--this.#stackCount] : this.#takeFromEither();
    entry[SLOT] = IDLE;
    this.#cursor = entry;
    this.#cursorRank = entry.rank;
    return entry;
  }

  /** Has an idle entry, which is ahead of the cursor, wait in this step. */
  join(entry: T): void {
    const stack = this.#stack;
    const top = this.#stackCount;
    // A stale entry may be out of order, or be this very entry.
    if (this.#staleCount > 0) return this.#heap.add(entry);
    if (top > 0 && precedes(stack[top - 1], entry)) return this.#joinBelowTop(entry);
    stack[top] = entry;
    entry[SLOT] = STACKED;
    this.#stackCount = top + 1;
  }

  /** Takes an entry out of this step, if it waits in it. */
  withdraw(entry: T): void {
    if (entry[SLOT] === STACKED) this.#staleCount++;
    else if (entry[SLOT] !== IDLE) this.#heap.remove(entry);
    entry[SLOT] = IDLE;
  }

  /** Those that wait in this step, in no order. */
  waiting(): T[] {
    const stacked = this.#stack.slice(0, this.#stackCount).filter((each) => each[SLOT] === STACKED);
    return [...stacked, ...this.#heap.items()];
  }

  /** Those that have asked for the next step, in no order. */
  asked(): T[] {
    return this.#asked.slice(0, this.#askedCount).filter((entry) => !entry.disposed);
  }

  /** Lets go of disposed entries and spare room, if they far outnumber the live. */
  shrinkTo(liveCount: number): void {
    const limit = 2 * liveCount + KEPT_ENTRIES;
    this.#heap.shrinkTo(limit);
    if (this.#asked.length > limit) this.#dropDisposedAsked();
    if (this.#stack.length <= limit) return;
    this.#stack = this.#stack.slice(0, this.#stackCount).filter((each) => each[SLOT] === STACKED);
    this.#stackCount = this.#stack.length;
    this.#staleCount = 0;
    this.#sorter = new Sorter();
  }

  #dropDisposedAsked(): void {
    this.#asked = this.asked();
    this.#askedCount = this.#asked.length;
    this.#disposedAskedCount = 0;
  }

  #joinBelowTop(entry: T): void {
    const stack = this.#stack;
    let hole = this.#stackCount;
    if (hole > MAX_JOIN_DEPTH && precedes(stack[hole - 1 - MAX_JOIN_DEPTH], entry))
      return this.#heap.add(entry);
    do stack[hole] = stack[--hole];
    while (hole > 0 && precedes(stack[hole - 1], entry));
    stack[hole] = entry;
    entry[SLOT] = STACKED;
    this.#stackCount++;
  }

  #takeFromEither(): T {
    const stack = this.#stack;
    const heap = this.#heap;
    while (this.#staleCount > 0 && stack[this.#stackCount - 1][SLOT] !== STACKED) {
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
