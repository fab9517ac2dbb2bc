// The order in which operators run. An operator's *position* is its rank, and then its path. Paths
// are compared by their labels (order-list.ts).

import type { COPY_PATH } from "../queue/door.js";
import { LABEL } from "./order-list.js";
import type { Operator } from "./types.js";

// These fields are under symbols, which leaves every ordinary name to the operator's user.
export const WAITS_AT: unique symbol = Symbol("waitsAt");
export const CALLBACK: unique symbol = Symbol("callback");
export const FIRST_STEP: unique symbol = Symbol("firstStep");

/** The values of an operator's `WAITS_AT` that are not slots. */
export const enum WaitState {
  NotWaiting = -1,
  OnStack = -2,
}

/** An operator, as the agenda and a step see it. */
export interface Runnable extends Operator {
  readonly [LABEL]: number;
  /**
   * Where it waits in the step in progress. This is a {@link WaitState}; or its slot in the
   * agenda's heap, if it has the running rank; or else its slot in the agenda's buckets.
   */
  [WAITS_AT]: number;
  readonly [CALLBACK]: (operator: Operator) => unknown;
  /** The first step in which it may run. */
  readonly [FIRST_STEP]: number;
  [COPY_PATH](): number[];
}

export function precedes(a: Runnable, b: Runnable): boolean {
  return a.rank === b.rank ? a[LABEL] < b[LABEL] : a.rank < b.rank;
}

export function inRunOrder(operators: Runnable[]): Runnable[] {
  return operators.sort((a, b) => (precedes(a, b) ? -1 : 1));
}

/** A binary heap by position, the earliest first. Remove an operator before its rank changes. */
export class PositionHeap {
  size = 0;
  #operators: (Runnable | undefined)[] = [];

  /** The most operators that it has held. */
  get room(): number {
    return this.#operators.length;
  }

  /** The heap must not be empty. */
  get first(): Runnable {
    return this.#operators[0]!;
  }

  add(operator: Runnable): void {
    // The size changes last, so that a stack overflow leaves the heap whole.
    this.#fill(this.size, operator);
    this.size++;
  }

  remove(operator: Runnable): void {
    const last = this.#operators[--this.size]!;
    this.#operators[this.size] = undefined;
    if (last !== operator) this.#fill(operator[WAITS_AT], last);
  }

  /** The operators, in no particular order. */
  items(): Runnable[] {
    return this.#operators.slice(0, this.size) as Runnable[];
  }

  #fill(hole: number, operator: Runnable): void {
    const heap = this.#operators as Runnable[];
    for (let above; hole > 0 && precedes(operator, heap[(above = (hole - 1) >> 1)]); hole = above) {
      (heap[hole] = heap[above])[WAITS_AT] = hole;
    }
    for (let below; (below = 2 * hole + 1) < this.size; hole = below) {
      if (below + 1 < this.size && precedes(heap[below + 1], heap[below])) below++;
      if (precedes(operator, heap[below])) break;
      (heap[hole] = heap[below])[WAITS_AT] = hole;
    }
    (heap[hole] = operator)[WAITS_AT] = hole;
  }
}
