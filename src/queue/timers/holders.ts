import { TIMER_ROW, type Handle } from "../door.js";
import { NO_ROW } from "./row.js";

/**
 * Pairs rows with the handles that last set a timer in them. A handle's `TIMER_ROW` is always the row
 * that it holds, if any, so a call through it needs no search and no check.
 */
export class Holders {
  /** As far as the last row that has had one. */
  #byRow: (Handle | undefined)[] = [];

  of(row: number): Handle | undefined {
    return row < this.#byRow.length ? this.#byRow[row] : undefined;
  }

  seat(handle: Handle, row: number): void {
    while (this.#byRow.length <= row) this.#byRow.push(undefined);
    this.unseat(row);
    this.#byRow[row] = handle;
    handle[TIMER_ROW] = row;
  }

  unseat(row: number): void {
    const handle = this.of(row);
    if (handle === undefined) return;
    handle[TIMER_ROW] = NO_ROW;
    this.#byRow[row] = undefined;
  }

  /** Unseats everyone, and returns who was where. */
  takeAll(): readonly (Handle | undefined)[] {
    const byRow = this.#byRow;
    this.#byRow = [];
    for (const handle of byRow) if (handle !== undefined) handle[TIMER_ROW] = NO_ROW;
    return byRow;
  }
}
