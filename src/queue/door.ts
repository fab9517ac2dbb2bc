// The *door* is all that the scheduler and threads may ask of a queue beyond its public calls. The
// queue's core implements it.

import { hasMethod, wrongType } from "../common/checks.js";
import type { PathVisitor } from "../common/path.js";
import type { Encoded } from "../store/store.js";
import type { ActivationSource } from "./sources.js";
import type { QueueOperator } from "./timers/operators.js";
import type { TimerKind } from "./timers/rows.js";

export type { Encoded } from "../store/store.js";
export type { ActivationSource, Sink } from "./sources.js";
export { COPY_PATH, TIMER_DUE, TIMER_ROW } from "./timers/operators.js";
export type { OperatorSink, QueueOperator } from "./timers/operators.js";
export { TimerKind } from "./timers/rows.js";
export { Row } from "./timers/trie.js";

/** The door's key on a queue. Two copies of the package agree on it only if they are of one version. */
export const DOOR: unique symbol = Symbol.for(`activation-queue.door.${PACKAGE_VERSION}`);

export interface Door {
  /** Every `advance()` will drain `source`. Call this again after an arrival, to wake a parked queue. */
  addSource(source: ActivationSource): void;
  removeSource(source: ActivationSource): void;
  /** Refuses a path that is to arrive later, if not even an empty queue could hold it. */
  checkFits(call: string, path: readonly number[]): void;

  /**
   * Gives the queue a scheduler, which alone may advance it. Returns the first top-level segment that
   * no earlier scheduler has used. Throws if there is a scheduler, or if `queue` is only a wrapper.
   */
  attachScheduler(queue: object, scheduler: QueueListener): number;
  detachScheduler(nextSegment: number): void;
  /** Calls the queue's public `advance()`, which a subclass may have extended. */
  advanceForScheduler(): void;
  /** Whether anything is pending or due besides the operators that `queueOperator` has taken. */
  readonly hasOtherWork: boolean;
  /** Calls `visit` with each path of the active set. `visit` may not call the queue. */
  scanActive(visit: PathVisitor): void;

  encodeScope(path: readonly number[]): Encoded;
  encodeOperator(scope: Encoded, segment: number): Encoded;
  /** Stores an operator's path for the next step. The caller does this at most once a step. */
  queueOperator(operator: QueueOperator, encoded: Encoded, segment: number): void;
  setOperatorTimer(operator: QueueOperator, kind: TimerKind, ms: number): void;
  cancelOperatorTimers(operator: QueueOperator): void;
  /** Also drops the timers' references to the operators at and under `prefix`. */
  cancelTimers(prefix: readonly number[]): void;
}

/** What a queue tells its scheduler. */
export interface QueueListener {
  /** There is a new active set. If `hasOnlyQueued`, it is exactly the operators that were queued. */
  advanced(hasOnlyQueued: boolean): void;
  /** Work has come or gone without a step: a timer was set or cancelled, or the queue was disposed. */
  workChanged(): void;
}

export function doorOf(call: string, queue: unknown): Door {
  const door = (queue as { [DOOR]?: Door } | null | undefined)?.[DOOR];
  if (door === undefined) throw notAQueue(call, queue);
  return door;
}

export function notAQueue(call: string, value: unknown): TypeError {
  const error = wrongType(call, "queue", "an Activations", value);
  if (!hasMethod(value, "forEachActive")) return error;
  return new TypeError(
    `${error.message} that only forwards to one, or is from another version of the package; ` +
      "pass the queue itself or a subclass, and keep every copy of the package at one version",
  );
}
