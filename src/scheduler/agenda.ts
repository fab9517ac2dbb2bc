// The *agenda* says who runs next.
//
// Operators that are *queued* for the next step are kept in a plain list. When that step begins, they
// are sorted once, onto a stack with the earliest on top. From then on they *wait* in that step. An
// operator that is activated in time for the step in progress *joins* it, in one of three places:
//
//   the stack     if it belongs at or near the top, as most do
//   the buckets   if it has a later rank than the running one. When that rank's turn comes, its bucket
//                 is sorted onto the stack, together with the operators of that rank already there.
//   the heap      if it has the running rank, so that the running rank is never sorted again
//
// Adding an operator may change the labels of others, but never their order. So the agenda reads each
// label when it needs it, and keeps no copy.

import { Buckets } from "../common/buckets.js";
import { comparePaths } from "../common/path.js";
import { StackGuard } from "../common/stack.js";
import { COPY_PATH } from "../queue/door.js";
import { LABEL, REMOVED } from "./order-list.js";
import { WaitState, PositionHeap, WAITS_AT, precedes, type Runnable } from "./position.js";
import { Sorter } from "./sort.js";

/** An operator that joins may go this far down the stack. Beyond that, the heap is quicker. */
const MAX_JOIN_DEPTH = 8;

/**
 * With more buckets than this, one sort of all that waits is quicker than taking them in turn. The
 * two are level at 4,096 ranks, and the sort is 1.4 times as fast at 16,384.
 */
const MANY_BUCKETS = 4096;

/** The agenda keeps room for this many operators, however few are alive. */
const KEPT_OPERATORS = 1024;

/** Sorting this many operators, or fewer, is a short change. */
const FEW_OPERATORS = 16;

const restackGuard = /* @__PURE__ */ new StackGuard();

/** Clears a list from `index` on. It stops at a place that is already clear, so it costs O(1), amortized. */
function wipeFrom(operators: unknown[], index: number): void {
  while (index < operators.length && operators[index] !== undefined) operators[index++] = undefined;
}

export class Agenda {
  #step = 0;
  #operatorCount = 0;
  // Each list has a count of its own, which is quicker than changing its length. Past that count it
  // holds leftovers. They are wiped after a disposal, so that they keep no disposed operator alive.
  #queued: Runnable[] = [];
  #queuedCount = 0;
  #disposedQueuedCount = 0;
  #stack: Runnable[] = [];
  #stackCount = 0;
  /**
   * An operator that is withdrawn from the stack leaves a *stale* copy there, which is skipped when
   * it comes to the top. If the operator is stacked again, the new copy lies above the stale one.
   */
  #staleCount = 0;
  readonly #buckets = new Buckets<Runnable>();
  #bucketedCount = 0;
  #erasedCount = 0;
  #heap = new PositionHeap();
  /** The operators that are about to be sorted onto the stack. */
  #gathered: Runnable[] = [];
  #gatheredCount = 0;
  #sorter = new Sorter();
  /** An operator was disposed while it was in a list, so it will be a leftover when the next step begins. */
  #mustWipe = false;
  /** The operator that started last in this step, and the rank that it had then, which is -1 at first. */
  #cursor: Runnable | undefined;
  #cursorRank = -1;

  /** The number of steps begun. */
  get step(): number {
    return this.#step;
  }

  /** The number of the scheduler's live operators. */
  get operatorCount(): number {
    return this.#operatorCount;
  }

  get cursor(): Runnable | undefined {
    return this.#cursor;
  }

  /** The number of live operators that are queued for the next step. */
  get queuedCount(): number {
    return this.#queuedCount - this.#disposedQueuedCount;
  }

  /** The number of operators that wait in the step in progress. */
  get waitingCount(): number {
    return this.#stackCount - this.#staleCount + this.#bucketedCount + this.#heap.size;
  }

  /** Whether `operator`, if it had `rank`, would be after the cursor. */
  isAhead(operator: Runnable, rank: number): boolean {
    if (rank !== this.#cursorRank) return rank > this.#cursorRank;
    const label = this.#cursor![LABEL];
    return label === REMOVED ? this.#isAheadByPath(operator) : operator[LABEL] > label;
  }

  countNewOperator(): void {
    this.#operatorCount++;
  }

  /** Lists an operator for the next step. The caller makes sure that none is listed twice. */
  addQueued(operator: Runnable): void {
    this.#queued[this.#queuedCount++] = operator;
  }

  /** Empties the list for the next step, for a caller that is about to fill it afresh. */
  clearQueued(): void {
    this.#queuedCount = this.#disposedQueuedCount = 0;
  }

  /** Takes an operator that is now disposed out of this step and the next. */
  forget(operator: Runnable, isQueued: boolean): void {
    this.#operatorCount--;
    if (isQueued || this.#stackCount > 0) this.#mustWipe = true;
    if (operator[WAITS_AT] !== WaitState.NotWaiting) this.withdraw(operator);
    if (isQueued) this.#disposedQueuedCount++;
  }

  /** Starts a step with the operators that are queued. No operator may still wait in the last step. */
  beginStep(): void {
    if (this.#disposedQueuedCount > 0) this.#dropDisposedQueued();
    this.#sorter.stack(this.#queued, this.#queuedCount, this.#stack, 0);
    this.#stackCount = this.#queuedCount;
    this.#queuedCount = this.#staleCount = 0;
    this.#cursor = undefined;
    this.#cursorRank = -1;
    this.#step++;
    if (!this.#mustWipe) return;
    this.#mustWipe = false;
    wipeFrom(this.#queued, 0);
    wipeFrom(this.#stack, this.#stackCount);
  }

  /** Takes the earliest operator that waits, if any, and moves the cursor to it. */
  next(): Runnable | undefined {
    const isAllOnStack = (this.#staleCount | this.#bucketedCount | this.#heap.size) === 0;
    if (isAllOnStack ? this.#stackCount === 0 : this.waitingCount === 0) return undefined;
    const operator = isAllOnStack ? this.#stack[--this.#stackCount] : this.#takeFromAny();
    operator[WAITS_AT] = WaitState.NotWaiting;
    this.#cursor = operator;
    this.#cursorRank = operator.rank;
    return operator;
  }

  /** Adds an operator to this step. It must be ahead of the cursor, and not be waiting already. */
  join(operator: Runnable): void {
    if (this.#staleCount > 0) this.#dropStaleTop();
    const stack = this.#stack;
    const top = this.#stackCount;
    if (top > 0 && precedes(stack[top - 1], operator)) return this.#joinBelowTop(operator);
    stack[top] = operator;
    operator[WAITS_AT] = WaitState.OnStack;
    this.#stackCount = top + 1;
  }

  /** Takes a waiting operator out of this step. Call this before its rank changes. */
  withdraw(operator: Runnable): void {
    if (operator[WAITS_AT] === WaitState.OnStack) this.#staleCount++;
    else if (operator.rank === this.#cursorRank) this.#heap.remove(operator);
    else {
      this.#buckets.erase(operator[WAITS_AT]);
      this.#bucketedCount--;
      this.#erasedCount++;
    }
    operator[WAITS_AT] = WaitState.NotWaiting;
    if (this.#staleCount + this.#erasedCount > 2 * this.waitingCount + KEPT_OPERATORS)
      this.#tryRestack();
  }

  /** The operators that wait in this step, in no particular order. */
  waiting(): Runnable[] {
    const stacked = this.#stack
      .slice(0, this.#stackCount)
      .filter((each) => each[WAITS_AT] === WaitState.OnStack);
    const waiting = [...new Set(stacked), ...this.#heap.items()];
    this.#buckets.forEach((operator) => waiting.push(operator));
    return waiting;
  }

  /** The live operators that are queued for the next step, in no particular order. */
  queued(): Runnable[] {
    return this.#queued.slice(0, this.#queuedCount).filter((operator) => !operator.disposed);
  }

  /** Call this after a disposal. It wipes the leftovers, and shrinks what is now far too large. */
  releaseDisposed(): void {
    const liveCount = this.#operatorCount;
    const limit = 4 * liveCount + KEPT_OPERATORS;
    if (this.#queued.length > limit || this.#disposedQueuedCount > liveCount)
      this.#dropDisposedQueued();
    if (this.#staleCount > liveCount) this.#tryRestack();
    wipeFrom(this.#queued, this.#queuedCount);
    wipeFrom(this.#stack, this.#stackCount);
    wipeFrom(this.#gathered, 0);
    const room = Math.max(this.#stack.length, this.#buckets.slotsUsed, this.#heap.room);
    if (room <= limit || !this.#tryRestack()) return;
    this.#stack = this.#stack.slice(0, this.#stackCount);
    this.#buckets.clear(0);
    this.#gathered = [];
    this.#sorter = new Sorter();
  }

  /** The running operator has been disposed, and so has lost its label. */
  #isAheadByPath(operator: Runnable): boolean {
    return comparePaths(operator[COPY_PATH](), this.#cursor![COPY_PATH]()) > 0;
  }

  #dropDisposedQueued(): void {
    this.#queued = this.queued();
    this.#queuedCount = this.#queued.length;
    this.#disposedQueuedCount = 0;
  }

  #dropStaleTop(): void {
    while (
      this.#staleCount > 0 &&
      this.#stack[this.#stackCount - 1][WAITS_AT] !== WaitState.OnStack
    ) {
      this.#stackCount--;
      this.#staleCount--;
    }
  }

  #joinBelowTop(operator: Runnable): void {
    if (operator.rank !== this.#cursorRank) {
      // If there is no memory for another slot, sorting everything onto the stack frees them all.
      if (!this.#buckets.reserve()) this.#restack();
      operator[WAITS_AT] = this.#buckets.add(operator.rank, operator);
      this.#bucketedCount++;
      return;
    }
    const stack = this.#stack;
    let hole = this.#stackCount;
    // A stale copy may have changed its rank, so the stack cannot be searched while it has any.
    if (this.#staleCount > 0) return this.#heap.add(operator);
    if (hole > MAX_JOIN_DEPTH && precedes(stack[hole - 1 - MAX_JOIN_DEPTH], operator))
      return this.#heap.add(operator);
    for (; hole > 0 && precedes(stack[hole - 1], operator); hole--) stack[hole] = stack[hole - 1];
    stack[hole] = operator;
    operator[WAITS_AT] = WaitState.OnStack;
    this.#stackCount++;
  }

  #takeFromAny(): Runnable {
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

  /** Makes sure that the stack has all the operators of the next rank. */
  #beginRank(top: Runnable | undefined): void {
    const buckets = this.#buckets;
    for (; buckets.first === undefined; buckets.removeFirst()) this.#erasedCount--;
    const rank = buckets.firstKey;
    if (top !== undefined && top.rank < rank) return;
    if (buckets.bucketCount > MANY_BUCKETS + this.#stackCount) return this.#restack();
    this.#gatherFromStack(rank);
    for (; buckets.bucketCount > 0 && buckets.firstKey === rank; buckets.removeFirst()) {
      const operator = buckets.first;
      if (operator === undefined) this.#erasedCount--;
      else {
        this.#gather(operator);
        this.#bucketedCount--;
      }
    }
    this.#stackGathered();
  }

  /** Tidies up, unless the call stack is nearly spent. */
  #tryRestack(): boolean {
    if (!restackGuard.allows(this.waitingCount > FEW_OPERATORS)) return false;
    this.#restack();
    return true;
  }

  /** Sorts all that waits onto the stack, and so drops what is stale or erased. */
  #restack(): void {
    this.#gatherFromStack(Infinity);
    this.#buckets.forEach((operator) => this.#gather(operator));
    this.#buckets.clear(this.#bucketedCount + this.#erasedCount);
    this.#bucketedCount = this.#erasedCount = 0;
    for (const operator of this.#heap.items()) this.#gather(operator);
    this.#heap = new PositionHeap();
    this.#stackGathered();
  }

  #gatherFromStack(lastRank: number): void {
    for (; this.#stackCount > 0; this.#stackCount--) {
      const operator = this.#stack[this.#stackCount - 1];
      if (operator[WAITS_AT] !== WaitState.OnStack) this.#staleCount--;
      else if (operator.rank > lastRank) return;
      else {
        // Otherwise a stale copy of this operator, further down, would be gathered too.
        operator[WAITS_AT] = WaitState.NotWaiting;
        this.#gather(operator);
      }
    }
  }

  #gather(operator: Runnable): void {
    this.#gathered[this.#gatheredCount++] = operator;
  }

  #stackGathered(): void {
    this.#sorter.stack(this.#gathered, this.#gatheredCount, this.#stack, this.#stackCount);
    this.#stackCount += this.#gatheredCount;
    this.#gatheredCount = 0;
  }
}
