// An operator, as the agenda sees it, and the order in which operators run.

import { comparePaths } from "../../common/path.js";
import { COPY_PATH } from "../../queue/door.js";
import { LABEL, LABEL_LIMIT } from "./order-list.js";

// What an entry carries for the agenda. Symbols leave every ordinary name to the operator's user.
export const SLOT: unique symbol = Symbol("slot");
export const ASKED_IN: unique symbol = Symbol("askedIn");

/** Its *position* is its rank, then its label, which stands for its path. */
export interface Entry {
  readonly rank: number;
  readonly [LABEL]: number;
  readonly disposed: boolean;
  /** As slots.ts has it. */
  [SLOT]: number;
  /** The step in which it last asked for the next one. */
  [ASKED_IN]: number;
  [COPY_PATH](): number[];
}

export function precedes(a: Entry, b: Entry): boolean {
  return a.rank === b.rank ? a[LABEL] < b[LABEL] : a.rank < b.rank;
}

/** Whether `entry`, if it had `rank`, would come after `other` at `otherRank`. */
export function follows(entry: Entry, rank: number, other: Entry, otherRank: number): boolean {
  if (rank !== otherRank) return rank > otherRank;
  if (!other.disposed) return entry[LABEL] > other[LABEL];
  // A disposed entry has no label.
  return comparePaths(entry[COPY_PATH](), other[COPY_PATH]()) > 0;
}

/** A double holds a label and this many ranks exactly. */
export const MAX_RANK_SPAN = 2 ** 53 / LABEL_LIMIT;

/** The position as one number, for an entry less than {@link MAX_RANK_SPAN} from `baseRank`. */
export function positionOf(entry: Entry, baseRank: number): number {
  return (entry.rank - baseRank) * LABEL_LIMIT + entry[LABEL];
}

export function inRunOrder<T extends Entry>(entries: T[]): T[] {
  return entries.sort((a, b) => (precedes(a, b) ? -1 : 1));
}
