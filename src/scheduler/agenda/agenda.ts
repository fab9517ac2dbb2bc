// Who runs next.
//
// Entries that have *asked* for the next step wait in a plain list. That step sorts them once, onto
// a stack with the earliest on top. An entry that *joins* during the step goes to one of three places:
//
//   the stack     if it belongs at or near the top, as most do
//   the buckets   if its rank is still to come. When that rank's turn comes, its bucket is sorted
//                 onto the stack, with those of the rank that were there.
//   the heap      if it has the running rank, which is thus never sorted again
//
// Adding a node may change labels, but never their order. So nothing here keeps a copy of one.

import { Buckets } from "../../common/buckets.js";
import { comparePaths } from "../../common/path.js";
import { COPY_PATH } from "../../queue/door.js";
import { SLOT, precedes, type Entry } from "./entry.js";
import { LABEL, REMOVED } from "./order-list.js";
import { PositionHeap } from "./position-heap.js";
import { IDLE, STACKED } from "./slots.js";
import { Sorter } from "./sorter.js";

/** An entry that joins may go this far down the stack. Beyond that, the heap is quicker. */
const MAX_JOIN_DEPTH = 8;

/**
 * With more buckets than this, one sort of all that waits is quicker than taking them in turn. The
 * two are level at 4,096 ranks, and the sort is 1.4 times as fast at 16,384.
 */
const MANY_BUCKETS = 4096;

/** Room that an agenda keeps however few entries are alive. */
const KEPT_ENTRIES = 1024;

/** Stops at the first place that is already clear, so it costs no more than filling them did. */
function wipeFrom(entries: unknown[], index: number): void {
  while (index < entries.length && entries[index] !== undefined) entries[index++] = undefined;
}

export class Agenda<T extends Entry> {
  #step = 0;
  // Past their counts, the arrays hold leftovers, which each disposal wipes.
  #asked: T[] = [];
  #askedCount = 0;
  #disposedAskedCount = 0;
  #stack: T[] = [];
  #stackCount = 0;
  /**
   * Entries that were withdrawn from the stack, and are skipped when they come to its top. If one is
   * stacked again, it lies above its stale self.
   */
  #staleCount = 0;
  readonly #buckets = new Buckets<T>();
  #bucketedCount = 0;
  #erasedCount = 0;
  #heap = new PositionHeap<T>();
  /** Those on their way to the stack. */
  #gathered: T[] = [];
  #gatheredCount = 0;
  #sorter = new Sorter();
  /** An entry was disposed while it could be in an array, and so may have become a leftover since. */
  #mustWipe = false;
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

  /** The number of entries that wait in the step in progress. */
  get waitingCount(): number {
    return this.#stackCount - this.#staleCount + this.#bucketedCount + this.#heap.size;
  }

  /** Whether `entry`, if it had `rank`, would be after the cursor. */
  isAhead(entry: T, rank: number): boolean {
    if (rank !== this.#cursorRank) return rank > this.#cursorRank;
    const label = this.#cursor![LABEL];
    return label === REMOVED ? this.#isAheadByPath(entry) : entry[LABEL] > label;
  }

  /** Notes an entry for the next step. Each must be there once by the time that step begins. */
  ask(entry: T): void {
    this.#asked[this.#askedCount++] = entry;
  }

  /** Empties the list of those that have asked, for a caller that is about to fill it afresh. */
  forgetAsked(): void {
    this.#askedCount = this.#disposedAskedCount = 0;
  }

  /** Takes an entry that is now disposed out of this step and the next. */
  forget(entry: T, hasAsked: boolean): void {
    if (hasAsked || this.#stackCount > 0) this.#mustWipe = true;
    if (entry[SLOT] !== IDLE) this.withdraw(entry);
    if (hasAsked) this.#disposedAskedCount++;
  }

  /** Starts a step with the entries that have asked. Nothing may wait in the last one. */
  beginStep(): void {
    if (this.#disposedAskedCount > 0) this.#dropDisposedAsked();
    this.#sorter.stack(this.#asked, this.#askedCount, this.#stack, 0);
    this.#stackCount = this.#askedCount;
    this.#askedCount = this.#staleCount = 0;
    this.#cursor = undefined;
    this.#cursorRank = -1;
    this.#step++;
    if (!this.#mustWipe) return;
    this.#mustWipe = false;
    wipeFrom(this.#asked, 0);
    wipeFrom(this.#stack, this.#stackCount);
  }

  /** Takes the earliest entry that waits, if any, and moves the cursor to it. */
  next(): T | undefined {
    const isPlain = (this.#staleCount | this.#bucketedCount | this.#heap.size) === 0;
    if (isPlain ? this.#stackCount === 0 : this.waitingCount === 0) return undefined;
    const entry = isPlain ? this.#stack[--this.#stackCount] : this.#takeFromAny();
    entry[SLOT] = IDLE;
    this.#cursor = entry;
    this.#cursorRank = entry.rank;
    return entry;
  }

  /** Has an idle entry, which is ahead of the cursor, wait in this step. */
  join(entry: T): void {
    if (this.#staleCount > 0) this.#dropStaleTop();
    const stack = this.#stack;
    const top = this.#stackCount;
    if (top > 0 && precedes(stack[top - 1], entry)) return this.#joinBelowTop(entry);
    stack[top] = entry;
    entry[SLOT] = STACKED;
    this.#stackCount = top + 1;
  }

  /** Takes an entry out of this step, in which it waits. It must still have the rank it joined at. */
  withdraw(entry: T): void {
    if (entry[SLOT] === STACKED) this.#staleCount++;
    else if (entry.rank === this.#cursorRank) this.#heap.remove(entry);
    else {
      this.#buckets.erase(entry[SLOT]);
      this.#bucketedCount--;
      this.#erasedCount++;
    }
    entry[SLOT] = IDLE;
    if (this.#staleCount + this.#erasedCount > 2 * this.waitingCount + KEPT_ENTRIES)
      this.#restack();
  }

  /** Those that wait in this step, in no order. */
  waiting(): T[] {
    const stacked = this.#stack.slice(0, this.#stackCount).filter((each) => each[SLOT] === STACKED);
    const waiting = [...new Set(stacked), ...this.#heap.items()];
    this.#buckets.forEach((entry) => waiting.push(entry));
    return waiting;
  }

  /** Those that have asked for the next step, in no order. */
  asked(): T[] {
    return this.#asked.slice(0, this.#askedCount).filter((entry) => !entry.disposed);
  }

  /** After a disposal: drops the leftovers, and what far outnumbers the entries that are alive. */
  letGo(liveCount: number): void {
    const limit = 4 * liveCount + KEPT_ENTRIES;
    if (this.#asked.length > limit || this.#disposedAskedCount > liveCount)
      this.#dropDisposedAsked();
    if (this.#staleCount > liveCount) this.#restack();
    wipeFrom(this.#asked, this.#askedCount);
    wipeFrom(this.#stack, this.#stackCount);
    wipeFrom(this.#gathered, 0);
    const room = Math.max(this.#stack.length, this.#buckets.slotsUsed, this.#heap.room);
    if (room <= limit) return;
    this.#restack();
    this.#stack = this.#stack.slice(0, this.#stackCount);
    this.#buckets.clear(0);
    this.#heap = new PositionHeap();
    this.#gathered = [];
    this.#sorter = new Sorter();
  }

  #isAheadByPath(entry: T): boolean {
    return comparePaths(entry[COPY_PATH](), this.#cursor![COPY_PATH]()) > 0;
  }

  #dropDisposedAsked(): void {
    this.#asked = this.asked();
    this.#askedCount = this.#asked.length;
    this.#disposedAskedCount = 0;
  }

  #dropStaleTop(): void {
    while (this.#staleCount > 0 && this.#stack[this.#stackCount - 1][SLOT] !== STACKED) {
      this.#stackCount--;
      this.#staleCount--;
    }
  }

  #joinBelowTop(entry: T): void {
    if (entry.rank !== this.#cursorRank) {
      // With no memory for more slots, empty those that there are.
      if (!this.#buckets.reserve()) this.#restack();
      entry[SLOT] = this.#buckets.add(entry.rank, entry);
      this.#bucketedCount++;
      return;
    }
    const stack = this.#stack;
    let hole = this.#stackCount;
    // A stale entry may be out of order.
    if (this.#staleCount > 0) return this.#heap.add(entry);
    if (hole > MAX_JOIN_DEPTH && precedes(stack[hole - 1 - MAX_JOIN_DEPTH], entry))
      return this.#heap.add(entry);
    do stack[hole] = stack[--hole];
    while (hole > 0 && precedes(stack[hole - 1], entry));
    stack[hole] = entry;
    entry[SLOT] = STACKED;
    this.#stackCount++;
  }

  #takeFromAny(): T {
    if (this.#staleCount > 0) this.#dropStaleTop();
    const top = this.#stackCount > 0 ? this.#stack[this.#stackCount - 1] : undefined;
    if (this.#heap.size > 0) {
      const { first } = this.#heap;
      if (top === undefined || precedes(first, top)) {
        this.#heap.remove(first);
        return first;
      }
    } else if (this.#bucketedCount > 0 && top?.rank !== this.#cursorRank) this.#beginRank(top);
    return this.#stack[--this.#stackCount];
  }

  /** Makes sure that the stack has all the entries of the next rank. */
  #beginRank(top: T | undefined): void {
    const buckets = this.#buckets;
    for (; buckets.first === undefined; buckets.removeFirst()) this.#erasedCount--;
    const rank = buckets.firstKey;
    if (top !== undefined && top.rank < rank) return;
    if (buckets.bucketCount > MANY_BUCKETS + this.#stackCount) return this.#restack();
    this.#gatherFromStack(rank);
    for (; buckets.bucketCount > 0 && buckets.firstKey === rank; buckets.removeFirst()) {
      const entry = buckets.first;
      if (entry === undefined) this.#erasedCount--;
      else {
        this.#gather(entry);
        this.#bucketedCount--;
      }
    }
    this.#stackGathered();
  }

  /** Sorts all that waits onto the stack, and so drops what is stale or erased. */
  #restack(): void {
    this.#gatherFromStack(Infinity);
    this.#buckets.forEach((entry) => this.#gather(entry));
    this.#buckets.clear(this.#bucketedCount + this.#erasedCount);
    this.#bucketedCount = this.#erasedCount = 0;
    for (const entry of this.#heap.takeAll()) this.#gather(entry);
    this.#stackGathered();
  }

  #gatherFromStack(lastRank: number): void {
    for (; this.#stackCount > 0; this.#stackCount--) {
      const entry = this.#stack[this.#stackCount - 1];
      if (entry[SLOT] !== STACKED) this.#staleCount--;
      else if (entry.rank > lastRank) return;
      else {
        // So that its stale self, further down, does not pass for it.
        entry[SLOT] = IDLE;
        this.#gather(entry);
      }
    }
  }

  #gather(entry: T): void {
    this.#gathered[this.#gatheredCount++] = entry;
  }

  #stackGathered(): void {
    this.#sorter.stack(this.#gathered, this.#gatheredCount, this.#stack, this.#stackCount);
    this.#stackCount += this.#gatheredCount;
    this.#gatheredCount = 0;
  }
}
