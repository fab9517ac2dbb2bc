/// <reference lib="esnext.disposable" preserve="true" />

import type { Signal } from "../common/waiters.js";

export interface ScopeOptions {
  /** Shown in errors, beside the path. */
  name?: string | undefined;
  /**
   * Called once, when this is disposed, directly or with what holds it. Children come before their
   * scope, and later ones first. The hooks of a `dispose()` inside a hook wait their turn.
   */
  onDispose?: (() => void) | undefined;
}

export interface OperatorOptions extends ScopeOptions {
  /** See {@link Operator.rank}. Default 0. */
  rank?: number | undefined;
  /** With `false`, the operator is created idle. Default true. */
  activate?: boolean | undefined;
  /**
   * With `true`, the operator may run in the step that creates it, if it comes after the running
   * one. Operators that make such operators without end never end the step. Default false.
   */
  joinStep?: boolean | undefined;
}

/** A group of operators and scopes. Their paths extend its own, in order of creation. */
export interface Scope {
  readonly path: readonly number[];
  readonly name: string | undefined;
  /** The scope that holds this one, even after disposal. A scheduler has none. */
  readonly parent: Scope | undefined;
  readonly disposed: boolean;

  /** @throws Error if this scope is disposed. */
  scope(options?: ScopeOptions): Scope;

  /**
   * Adds an operator, and activates it: for the next step, unless it may `joinStep`. `run` must be
   * synchronous.
   *
   * @throws Error if this scope is disposed.
   * @throws CapacityError if the queue is full. Nothing is added.
   */
  operator(run: (operator: Operator) => unknown, options?: OperatorOptions): Operator;

  /** Cancels the timers of everything in this scope. Nothing in it runs again. */
  dispose(): void;
  [Symbol.dispose](): void;
}

/** A callback with a path. Once it is disposed, activating it does nothing. */
export interface Operator {
  readonly path: readonly number[];
  readonly name: string | undefined;
  /** The scope that holds this operator, even after disposal. At the top level, the scheduler. */
  readonly parent: Scope;
  readonly disposed: boolean;

  /**
   * An integer from 0 to `maxRank`. A step runs operators by rank, and those of one rank by path.
   *
   * Setting it moves an operator that waits in the current step: to its new place if that is still
   * to come, and otherwise to the next step.
   *
   * @throws CapacityError if it must move to the next step and the queue is full. Nothing changes.
   */
  rank: number;

  /**
   * Asks for a run: in the current step if this operator comes after the running one, and
   * otherwise in the next. Never runs it inline.
   *
   * @throws CapacityError if the queue is full.
   */
  activate(): void;
  /** Asks for a run in `ms`. Every distinct deadline fires. */
  activateAfter(ms: number): void;
  /** Asks for a run in `ms`, unless an earlier call of this has set an earlier deadline. */
  activateWithin(ms: number): void;
  /** Asks for a run once `ms` have passed since the latest such call. `Infinity` withdraws it. */
  debounce(ms: number): void;
  /** Drops every timer at or under this operator's path. */
  cancelTimers(): void;

  /** Cancels this operator's timers. It does not run again. */
  dispose(): void;
  [Symbol.dispose](): void;
}

export interface RunInfo {
  /** The operator that first asked for the run. Not set for an outside caller, path, timer or thread. */
  readonly by: Operator | undefined;
  /** How long the operator's callback took, by `performance.now()`. */
  readonly ms: number;
}

export interface SchedulerOptions {
  /** The highest rank, at most 2^31 - 1. A low one ends a circle of rising ranks sooner. Default 2^20. */
  maxRank?: number | undefined;
  /** Takes what an operator throws. Without it, the step ends by throwing an `OperatorError`. */
  onError?: ((error: unknown, operator: Operator) => void) | undefined;
  /** Called after each run, thrown or not. Without it, a step reads no clock of its own. */
  onRun?: ((operator: Operator, run: RunInfo) => void) | undefined;
}

export interface RunOptions {
  signal?: Signal | undefined;
  /** With no operator left, wait for new ones instead of resolving. Default false. */
  waitWhenEmpty?: boolean | undefined;
  /** Also yield to the host between the operators of a long step. Default false. */
  splitSteps?: boolean | undefined;
}
