/// <reference lib="esnext.disposable" preserve="true" />

import type { Signal } from "../common/signal.js";

export interface NameOptions {
  /** Shown in errors, beside the path. */
  name?: string | undefined;
}

/** A group of operators and scopes. Their paths extend its own, in order of creation. */
export interface Scope {
  readonly path: readonly number[];
  readonly name: string | undefined;

  /** @throws Error if this scope is disposed. */
  scope(options?: NameOptions): Scope;

  /**
   * Adds an operator, and activates it for the next step. `run` must be synchronous.
   *
   * @throws Error if this scope is disposed.
   * @throws CapacityError if the queue is full. Nothing is added.
   */
  operator(run: (operator: Operator) => unknown, options?: NameOptions): Operator;

  /** Cancels the timers of everything in this scope. Nothing in it runs again. */
  dispose(): void;
  [Symbol.dispose](): void;
}

/** A callback with a path. Once it is disposed, activating it does nothing. */
export interface Operator {
  readonly path: readonly number[];
  readonly name: string | undefined;

  /**
   * Asks for a run: in the current step if this operator comes after the running one, and
   * otherwise in the next. Never runs it inline.
   *
   * @throws CapacityError if the queue is full.
   */
  activate(): void;
  /** Asks for a run in `ms`. Every distinct deadline fires. */
  activateAfter(ms: number): void;
  /** Asks for a run in at most `ms`. The operator holds one such deadline, the earliest. */
  activateWithin(ms: number): void;

  /** Cancels this operator's timers. It does not run again. */
  dispose(): void;
  [Symbol.dispose](): void;
}

export interface SchedulerOptions {
  /** Takes what an operator throws. Without it, the step ends by throwing an `OperatorError`. */
  onError?: ((error: unknown, operator: Operator) => void) | undefined;
}

export interface RunOptions {
  signal?: Signal | undefined;
  /** With no operator left, wait for new ones instead of resolving. Default false. */
  waitWhenEmpty?: boolean | undefined;
}
