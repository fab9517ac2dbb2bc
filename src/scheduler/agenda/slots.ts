// Where an entry is in the step in progress. A slot from 0 up is its place in the heap, if it has the
// running rank, and otherwise in the buckets.

/** It does not wait in this step. */
export const IDLE = -1;

/** It is on the agenda's stack. */
export const STACKED = -2;
