// All that the scheduler and threads may ask of a queue beyond its public calls.
//
// The two sides may come from different copies of the package. So whoever changes an interface
// here must raise the number in `DOOR`, and a copy with another number is then refused.

import { hasMethod, wrongType } from "../common/checks.js";
import type { PathVisitor } from "../common/path.js";
import type { Encoded } from "../store/store.js";
import type { TimerKind } from "./timers/kinds.js";

export { AFTER, DEBOUNCE, WITHIN, type TimerKind } from "./timers/kinds.js";
export { NO_ROW } from "./timers/row.js";

export const DOOR: unique symbol = Symbol.for("activation-queue.door.1");
export const COPY_PATH: unique symbol = Symbol.for("activation-queue.copyPath");
export const TIMER_ROW: unique symbol = Symbol.for("activation-queue.timerRow");
export const TIMER_DUE: unique symbol = Symbol.for("activation-queue.timerDue");

export interface Door {
  /** Makes `queue` the listener's to advance. Throws if it is taken, or only forwards to this one. */
  claim(queue: object, listener: Listener): Claim;
  /** Has every `advance()` ask `source` for what has arrived. */
  attach(source: ActivationSource): Attachment;
  /** Refuses a path that is to arrive later, if not even an empty queue could hold it. */
  checkFits(call: string, path: readonly number[]): void;
}

/** A scheduler, as its queue sees it. */
export interface Listener {
  /** There is a new active set. Unless it `hasForeign`, it is just the operators that have asked. */
  swapped(hasForeign: boolean): void;
  /** Pending work may have gone without a step. */
  dropped(): void;
}

/** A path in the form that the queue stores fastest. It is opaque. */
export type Token = Encoded;

/** A queue, as its scheduler sees it. An operator asks once a step, at most. */
export interface Claim {
  /** The first top-level segment that no earlier scheduler has used. */
  readonly firstSegment: number;
  /** Whether anything is pending or due that no operator has asked for. */
  readonly hasForeign: boolean;
  readonly timers: OperatorTimers;
  encodeScope(path: readonly number[]): Token;
  encodeOperator(scope: Token, segment: number): Token;
  /** Queues an operator for the next step. If it returns false, `ask` must decide. */
  tryAsk(token: Token, segment: number): boolean;
  ask(path: readonly number[]): void;
  /** Lends `visit` each path of the active set in turn. It may not call the queue. */
  scanActive(visit: PathVisitor): void;
  /** Calls the queue's own `advance()`, which refuses anyone else. */
  advance(): void;
  release(nextSegment: number): void;
}

/** The queue's timer calls, with no search for the path once an operator has its row. */
export interface OperatorTimers {
  setFor(operator: Timed, kind: TimerKind, ms: number): void;
  cancelFor(operator: Timed): void;
  /** Also lets go of the operators at and under `prefix`. */
  cancel(prefix: readonly number[]): void;
}

/** An operator, as the timers see it. */
export interface Timed {
  /** Its place among the timers. It starts as `NO_ROW`, and is theirs to write. */
  [TIMER_ROW]: number;
  readonly disposed: boolean;
  activate(): void;
  [COPY_PATH](): number[];
  /** Asks for the coming step through `intake`, unless it has asked. False if there is no room. */
  [TIMER_DUE](intake: OperatorIntake): boolean;
}

export interface OperatorIntake {
  admitOperator(operator: Timed, token: Token, segment: number): boolean;
}

/** Activations that the queue asks for, rather than being told. */
export interface ActivationSource {
  hasArrivals(): boolean;
  /** Hands what has arrived to `intake` until it refuses, and keeps the rest. */
  drain(intake: Intake): void;
  /** While the queue is parked, a source must report each arrival unasked. */
  setParked?(parked: boolean): void;
  /** The queue is disposed, and will not ask again. */
  dispose(): void;
}

/** The way into the queue during one `drain`. Once it has refused a path, it refuses all. */
export interface Intake {
  /** Returns false if there is no room. */
  admit(path: readonly number[]): boolean;
  /** Takes strictly ascending segments, and returns how many got in. */
  admitExtensions(prefix: readonly number[], segments: Uint32Array): number;
}

/** The queue, as an attached source sees it. */
export interface Attachment {
  /** Says that something has arrived, in case the queue is parked. It undoes `detach`. */
  notify(): void;
  detach(): void;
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
