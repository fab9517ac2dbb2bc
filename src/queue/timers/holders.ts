import { TIMER_ROW, type Timed } from "../door.js";
import { NO_ROW } from "./row.js";

/**
 * Pairs rows with the operators that have set a timer in them. An operator's `TIMER_ROW` is always the
 * row that it holds, if any, so its calls need no search. It leaves when its path is cancelled, as it
 * is at disposal, or its row is swept. An `Activator` holds none, since it is dropped with no call.
 */
export class Holders {
  /** As far as the last row that has had one. */
  #byRow: (Timed | undefined)[] = [];

  of(row: number): Timed | undefined {
    return row < this.#byRow.length ? this.#byRow[row] : undefined;
  }

  seat(operator: Timed, row: number): void {
    while (this.#byRow.length <= row) this.#byRow.push(undefined);
    this.#byRow[row] = operator;
    operator[TIMER_ROW] = row;
  }

  unseat(row: number): void {
    const operator = this.of(row);
    if (operator === undefined) return;
    operator[TIMER_ROW] = NO_ROW;
    this.#byRow[row] = undefined;
  }

  /** Unseats everyone, and returns who was where. */
  takeAll(): readonly (Timed | undefined)[] {
    const byRow = this.#byRow;
    this.#byRow = [];
    for (const operator of byRow) if (operator !== undefined) operator[TIMER_ROW] = NO_ROW;
    return byRow;
  }
}
