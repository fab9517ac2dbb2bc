// An operator, as the agenda sees it, and the order in which operators run.

import type { COPY_PATH } from "../../queue/door.js";
import { LABEL } from "./order-list.js";

// What an entry carries for the agenda. A symbol leaves every ordinary name to the operator's user.
export const SLOT: unique symbol = Symbol("slot");

/** Its *position* is its rank, then its label, which stands for its path. */
export interface Entry {
  readonly rank: number;
  readonly [LABEL]: number;
  readonly disposed: boolean;
  /** As slots.ts has it. */
  [SLOT]: number;
  [COPY_PATH](): number[];
}

export function precedes(a: Entry, b: Entry): boolean {
  return a.rank === b.rank ? a[LABEL] < b[LABEL] : a.rank < b.rank;
}

export function inRunOrder<T extends Entry>(entries: T[]): T[] {
  return entries.sort((a, b) => (precedes(a, b) ? -1 : 1));
}
