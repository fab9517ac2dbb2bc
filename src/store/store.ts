import type { Path } from "../common/path.js";

/**
 * A list of paths in one piece of storage. A queue has two, pending and active, which trade places
 * at each `advance()`. A store has no policy: it never grows, shrinks or compacts unasked.
 *
 * Reading a path can run the caller's getters, which can do anything to the queue. So a store
 * looks at its own state only after it has read the path.
 */
export interface PathStore {
  /** Entries held, repeats included. */
  readonly count: number;
  readonly capacityBytes: number;
  readonly usedBytes: number;

  /** Has `add` refuse once `count` has reached `quota`. */
  setQuota(quota: number): void;
  /** Checks `path`, and appends it if quota and capacity allow. */
  add(path: Path): boolean;
  /** What `path` would add to `usedBytes`. */
  bytesFor(path: readonly number[]): number;

  /** Sorts the entries and collapses repeats, which cannot fail. Zeroes the quota; returns `count`. */
  compact(): number;
  /** Empties the store and sets its quota. Iterations in progress end with {@link interrupted}. */
  clear(quota: number): void;
  /** Sets the capacity to a multiple of 8 that covers `usedBytes`, unless memory has run out. May zero the quota. */
  resize(capacityBytes: number): boolean;

  /** In a compacted store, visits each distinct segment that follows `prefix`, which it checks. */
  forExtensions(prefix: Path, action: (segment: number) => void): void;
  /** In a compacted store, visits each path. */
  forEach(action: (path: number[]) => void): void;
}

export interface Backend {
  readonly name: "wasm" | "js";
  readonly fallbackReason?: unknown;
  createStore(): PathStore;
}

export function interrupted(call: string): Error {
  return new Error(`${call}: the callback discarded the active set, by advance() or dispose()`);
}
