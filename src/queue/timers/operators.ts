// An operator that sets a timer is *bound* to its path's row: each knows the other. So the operator's
// later calls need no search for the row, and a timer that fires need not search for the operator.
//
// The binding ends when the path is cancelled through the queue, as it is at disposal, or when a
// sweep drops the row. The operator's own `cancelTimers()` keeps it. An `Activator` is never bound,
// because nothing says when one is dropped, and the row would keep it alive.

import type { Encoded } from "../../store/store.js";
import { Row } from "./trie.js";

// These are registered symbols, since the scheduler may come from another copy of the package.
export const COPY_PATH: unique symbol = Symbol.for("activation-queue.copyPath");
export const TIMER_ROW: unique symbol = Symbol.for("activation-queue.timerRow");
export const TIMER_DUE: unique symbol = Symbol.for("activation-queue.timerDue");

/** An operator, as its queue sees it. */
export interface QueueOperator {
  /** The row to which it is bound, or `Row.None`. Only `BoundOperators` changes this. */
  [TIMER_ROW]: number;
  readonly disposed: boolean;
  activate(): void;
  [COPY_PATH](): number[];
  /** Queues the operator through `sink`, unless it is queued already. Returns false if there is no room. */
  [TIMER_DUE](sink: OperatorSink): boolean;
}

export interface OperatorSink {
  /** As the door's `queueOperator`, but it returns false if there is no room. */
  admitOperator(operator: QueueOperator, encoded: Encoded, segment: number): boolean;
}

export class BoundOperators {
  /** This reaches only as far as the last row that has been bound. */
  #byRow: (QueueOperator | undefined)[] = [];

  of(row: number): QueueOperator | undefined {
    return row < this.#byRow.length ? this.#byRow[row] : undefined;
  }

  bind(operator: QueueOperator, row: number): void {
    while (this.#byRow.length <= row) this.#byRow.push(undefined);
    this.#byRow[row] = operator;
    operator[TIMER_ROW] = row;
  }

  unbind(row: number): void {
    const operator = this.of(row);
    if (operator === undefined) return;
    operator[TIMER_ROW] = Row.None;
    this.#byRow[row] = undefined;
  }

  /** Returns the operators by the rows that they had. */
  unbindAll(): readonly (QueueOperator | undefined)[] {
    const byRow = this.#byRow;
    this.#byRow = [];
    for (const operator of byRow) if (operator !== undefined) operator[TIMER_ROW] = Row.None;
    return byRow;
  }
}
