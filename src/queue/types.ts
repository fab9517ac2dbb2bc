/// <reference lib="esnext.disposable" preserve="true" />

import type { Path } from "../common/path.js";
import type { Segments } from "../common/segments.js";
import type { WaitOptions } from "../common/waiters.js";
import type { Activator } from "./activator.js";

export interface ActivationStats {
  /** Stored entries that wait for the next `advance()`, repeats included. */
  pending: number;
  /** Paths in the active set. */
  active: number;
  timers: number;
  /** `max(minThreshold, growthFactor * lastCompacted)`. After any call, `pending <= threshold`. */
  threshold: number;
  /** Distinct paths left by the latest compaction or `advance()`. */
  lastCompacted: number;
  /** Compactions so far, outside `advance()`. */
  compactions: number;
  /** The entries that went into those compactions. */
  entriesCompacted: number;
  /** Path storage held, used or not. */
  bytes: number;
}

/**
 * Records which operators should run, in memory that follows the number of distinct operators.
 *
 * Activations are *pending* until {@link advance} makes them the *active set*, which queries read.
 * Every call copies the path it is given. A bad argument gets a `TypeError` or `RangeError`, and
 * changes nothing.
 */
export interface ActivationQueue {
  /** The store behind this queue. */
  readonly backend: "wasm" | "js";
  /** Why this queue is not on Wasm, if that was tried: what was thrown, or that its memory is short. */
  readonly fallbackReason: unknown;
  /** Whether {@link advance} now would yield a non-empty active set. */
  readonly hasPending: boolean;
  /** Whether {@link dispose} has been called: how a loop around {@link park} knows to stop. */
  readonly disposed: boolean;

  /**
   * Queues `path` for the next {@link advance}; repeats collapse into one. Amortized O(path.length).
   *
   * @throws CapacityError if the queue is full. Nothing is queued.
   * @example
   * queue.activate([0, 2]);
   * queue.advance();
   * queue.forExtensions([0], console.log); // 2
   */
  activate(path: Path): void;

  /**
   * Activates `[...prefix, segment]` for each of `segments`, however many. It checks them all before
   * it stores any, and may drop repeats at once.
   *
   * @throws CapacityError if the queue fills. Some may be queued, and sending them again is safe.
   * @example
   * queue.activateExtensions([0], Uint32Array.of(7, 2, 7));
   * queue.advance();
   * queue.extensions([0]); // Uint32Array [2, 7]
   */
  activateExtensions(prefix: Path, segments: Segments): void;

  /**
   * Activates `path` at the first {@link advance} at least `ms` from now, rounded up to a whole
   * millisecond. Every distinct deadline fires. `ms <= 0` is {@link activate}; `Infinity` is never.
   *
   * @throws CapacityError past `maxTimers`.
   */
  activateAfter(path: Path, ms: number): void;

  /** Like {@link activateAfter}, but a path holds one such deadline, the earliest. For hot sources. */
  activateWithin(path: Path, ms: number): void;

  /**
   * Activates `path` once `ms` have passed since the latest such call. A path holds one such
   * deadline, apart from its other timers. `ms <= 0` drops it and activates; `Infinity` drops it.
   */
  debounce(path: Path, ms: number): void;

  /** Drops the timers of `prefix` and of every path under it. */
  cancelTimers(prefix: Path): void;

  /**
   * Discards the active set. Pending entries, due timers and other threads' activations become the
   * new one, sorted and distinct. Never fails for want of room.
   *
   * @throws Error if the queue has a scheduler, which alone may advance it. Nothing changes.
   */
  advance(): void;

  /**
   * Calls `action` with each distinct segment that follows `prefix` in an active path, ascending.
   *
   * `action` may activate, compact, query again or throw.
   *
   * @throws Error if `action` calls {@link advance} or {@link dispose}.
   */
  forExtensions(prefix: Path, action: (segment: number) => void): void;

  /** What {@link forExtensions} would visit, as a new array. */
  extensions(prefix: Path): Uint32Array;

  /** Calls `action` with each active path in order, as {@link forExtensions} does. Keep the arrays. */
  forEachActive(action: (path: number[]) => void): void;

  /** Compacts the pending entries now, and gives back spare storage. */
  compact(): void;

  /** Milliseconds until {@link hasPending} will hold: 0 if it does, `undefined` with no timer. */
  pendingIn(): number | undefined;

  /** 0 while anything is active, pending or due; else milliseconds to the next timer, if any. */
  emptyFor(): number | undefined;

  /** Resolves once {@link hasPending} holds, `signal` aborts or the queue is disposed. No polling. */
  park(options?: WaitOptions): Promise<void>;

  /** A handle for `path` that validates once, and stores nothing for a repeat within one step. */
  activator(path: Path): Activator;

  stats(): ActivationStats;

  /** Frees storage now. Afterwards the queue reads as empty and ignores activations. */
  dispose(): void;
  [Symbol.dispose](): void;
}
