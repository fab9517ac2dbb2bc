import type { Path, PathVisitor } from "../common/path.js";
import type { IntegerArray } from "../common/typed-arrays.js";

/** A path in a store's own form, which either store of a queue can take. */
export type Encoded = object | number;

/**
 * A list of paths in one piece of storage. A queue has two, pending and active, which trade places
 * at each `advance()`. A store has no policy: it never grows, shrinks or compacts unasked.
 *
 * The `add` methods are the *fast route*. They store a path if the route is open and there is room,
 * and otherwise refuse it. Only `setQuota` opens the route, and every other change may close it.
 *
 * Reading a path can run the caller's getters, which can do anything to the queue. So a store
 * looks at its own state only after it has read the path.
 */
export interface PathStore<Code = Encoded, Extension = Code> {
  /** Entries held, repeats included. */
  readonly count: number;
  readonly capacityBytes: number;
  readonly usedBytes: number;

  /** Opens the fast route until `count` reaches `quota`. */
  setQuota(quota: number): void;
  /**
   * Checks `path` first. It returns nothing if it has stored the path, and otherwise the path's
   * code. So the slow route never sees the caller's array, and V8 need not allocate that at all.
   */
  addOrReturnCode(path: Path): Code | undefined;
  addEncoded(path: Code): boolean;
  /** Takes what `encodeExtension` made. The store may refuse a segment of 2^28 or more, room or not. */
  addExtension(extension: Extension, segment: number): boolean;
  /**
   * Checks and stores a whole batch, or refuses it whole. A store is free to refuse any batch. Without
   * a `count`, the batch is all that `segments` holds once `prefix` has been read.
   */
  addExtensions(prefix: Path, segments: IntegerArray, count?: number): boolean;

  /** Takes a checked path, which nobody may change afterwards. */
  encode(path: readonly number[]): Code;
  /** Returns a value from which, with `segment`, `addExtension` builds the path. It allocates nothing. */
  encodeExtension(prefix: Code, segment: number): Extension;
  /** What `path` would add to `usedBytes`. */
  bytesFor(path: Code): number;
  /** Checks the signs of the first `count` segments, and readies them to extend `prefix`. Ends any earlier batch. */
  openBatch(call: string, prefix: readonly number[], segments: IntegerArray, count: number): Batch;

  /** Collapses repeats, and returns `count`. It needs no memory, and checks the stack before it starts. */
  compact(): number;
  /** Collapses repeats and sorts the entries, for queries. Returns `count`. Nothing is added after it. */
  finish(): number;
  /** Like `finish` for entries known to be distinct, but leaves the sort to the first query. */
  finishLater(): number;
  /** Empties the store. Iterations in progress end with {@link interrupted}. */
  clear(): void;
  /** Sets the capacity to a multiple of 8 that covers `usedBytes`, unless memory has run out. */
  resize(capacityBytes: number): boolean;

  /** In a finished store, visits each distinct segment that follows `prefix`, which it checks. */
  forExtensions(prefix: Path, action: (segment: number) => void): void;
  /** What `forExtensions` would visit. */
  extensions(prefix: Path): Uint32Array;
  /** In a finished store, visits each path. */
  forEach(action: (path: number[]) => void): void;
  /** As `forEach`, with no array for each path. `visit` may not call any store. */
  scan(visit: PathVisitor): void;
}

/**
 * Extensions of one prefix, on their way into a store. Strictly ascending segments go in as they
 * are. Others may be reordered, and lose their repeats.
 */
export interface Batch {
  /** Returns what the next entry would add to `usedBytes`, or 0 at the end. */
  nextBytes(): number;
  /**
   * Stores the next entry, which must fit, and may store more, whatever the quota. Takes at most
   * `maxCount` segments and `maxBytes`, and returns how many segments it took.
   */
  store(maxCount: number, maxBytes: number): number;
}

export interface Backend {
  readonly name: "wasm" | "js";
  readonly fallbackReason?: unknown;
  createStore(): PathStore;
}

export function interrupted(call: string): Error {
  return new Error(`${call}: the callback discarded the active set, by advance() or dispose()`);
}
