// What a queue offers to the scheduler and to threads, and to nobody else.

import type { PendingSet } from "./pending-set.js";
import type { ActivationSource } from "./sources.js";

export const internals: unique symbol = Symbol("internals");

export interface QueueInternals {
  /** The queue itself, which tells it from an object that forwards to it. */
  readonly queue: object;
  readonly pendingSet: PendingSet;
  /** Has every `advance()` ask `source` for what has arrived. */
  attach(source: ActivationSource): Attachment;
  /** Sets the one listener for pending work that may have gone without an `advance()`. */
  watchDrops(listener: (() => void) | undefined): void;
}

/** The queue, as an attached source sees it. */
export interface Attachment {
  /** Says that something has arrived, in case the queue is parked. It undoes `detach`. */
  notify(): void;
  detach(): void;
}

export function internalsOf(queue: unknown): QueueInternals | undefined {
  return (queue as { [internals]?: QueueInternals } | null | undefined)?.[internals];
}
