import type { Path } from "../common/path.js";

/**
 * A list of paths in one piece of storage. A queue has two, pending and active, which trade places
 * at each `advance()`. A store has no policy: it never grows, shrinks or compacts unasked.
 *
 * A path comes in by two calls. `stage` reads it, which can run the caller's getters and so change
 * anything; `push` or `forExtensions` then uses it, on any store of the same backend.
 */
export interface PathStore {
  /** Entries held, repeats included. */
  readonly count: number;
  readonly capacityBytes: number;
  readonly usedBytes: number;

  /** Checks and copies `path`. Errors name `call`. */
  stage(call: string, path: Path): void;
  /** What the staged path would add to `usedBytes`. */
  stagedBytes(): number;
  /** Appends the staged path, unless it does not fit. */
  push(): boolean;

  /** Sorts the entries and collapses repeats. Cannot fail. */
  compact(): void;
  clear(): void;
  /** Sets the capacity to a multiple of 8 that covers `usedBytes`, unless memory has run out. */
  resize(capacityBytes: number): boolean;

  /** In a compacted store, visits each distinct segment that follows the staged path. */
  forExtensions(action: (segment: number) => void, step: Step): void;
  /** In a compacted store, visits each path. */
  forEach(action: (path: number[]) => void, step: Step): void;
}

export interface Backend {
  readonly name: "wasm" | "js";
  readonly fallbackReason?: unknown;
  createStore(): PathStore;
}

/** A queue's step number. It moves on whenever the active set is discarded. */
export interface Step {
  readonly number: number;
}

/** The error that ends an iteration when its callback has moved the step on. */
export function interrupted(call: string): Error {
  return new Error(`${call}: the callback discarded the active set, by advance() or dispose()`);
}
