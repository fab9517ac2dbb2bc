import type { SelfTimed } from "../measure.ts";

/** One operation on a collection whose entries come and go. */
export interface Probe {
  operation: string;
  /** The smaller of the two sizes that are compared. */
  size: number;
  /**
   * Fills the collection to `size`. The task that it returns does the operation `count` times, which
   * is no fewer than `size`, so that a cost paid only once in many operations is seen.
   */
  prepare(size: number, count: number): SelfTimed;
}
