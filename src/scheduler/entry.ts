// An operator, as the agenda sees it. This file imports nothing, which lets the bundler inline its
// constants.

export const MAX_RANK = 2 ** 20;

/** The slot of an entry that does not wait in the step in progress. */
export const IDLE = -1;

/** The slot of an entry on the agenda's stack. */
export const STACKED = -2;

/** Its *position* is its rank, then its label, which stands for its path. */
export interface Entry {
  readonly rank: number;
  readonly label: number;
  readonly disposed: boolean;
  /** {@link IDLE}, {@link STACKED}, or its index in the agenda's heap. */
  slot: number;
}

export function precedes(a: Entry, b: Entry): boolean {
  return a.rank === b.rank ? a.label < b.label : a.rank < b.rank;
}
