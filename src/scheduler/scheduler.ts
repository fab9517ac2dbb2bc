/// <reference lib="esnext.disposable" preserve="true" />

import { checkFunction, checkLimit, checkOptions, hasMethod, wrongType } from "../common/checks.js";
import { checkSignal } from "../common/signal.js";
import type { ActivationQueue } from "../queue/types.js";
import { Agenda } from "./agenda.js";
import { OperatorError, asyncOperatorError, runawayError } from "./errors.js";
import type { OperatorNode } from "./operator.js";
import { ScopeNode } from "./scope.js";
import { TimeSlice } from "./time-slice.js";
import type { Tree } from "./tree.js";
import type { NameOptions, Operator, RunOptions, SchedulerOptions, Scope } from "./types.js";

/** Queues that have a live scheduler. A second would take the first one's activations. */
const claimed = new WeakSet<ActivationQueue>();

/**
 * Runs the operators that a queue says are active. A step costs what is active, not what exists.
 *
 * It is the root scope, and must be the only caller of its queue's `advance()`.
 */
export class Scheduler implements Scope {
  readonly path: readonly number[] = Object.freeze([]);
  readonly name: string | undefined;
  readonly #tree: Tree;
  readonly #root: ScopeNode;
  readonly #onError: SchedulerOptions["onError"];
  #stepping = false;
  /** While `run` is in progress: has it look again at whether to end. */
  #interrupt: (() => void) | undefined;

  constructor(queue: ActivationQueue, options: SchedulerOptions = {}) {
    const call = "Scheduler";
    if (!hasMethod(queue, "forEachActive")) throw wrongType(call, "queue", "an Activations", queue);
    checkOptions(call, options);
    this.#onError = options.onError;
    if (this.#onError !== undefined) checkFunction(call, "onError", this.#onError);
    if (claimed.has(queue)) {
      throw new Error(`${call}: this queue already has a scheduler; give each its own queue`);
    }
    claimed.add(queue);
    this.#tree = {
      queue,
      agenda: new Agenda(),
      operatorCount: 0,
      onDispose: () => this.#interrupt?.(),
    };
    this.#root = new ScopeNode({ tree: this.#tree, segments: [], name: undefined });
  }

  scope(options?: NameOptions): Scope {
    return this.#root.scope(options);
  }

  operator(run: (operator: Operator) => unknown, options?: NameOptions): Operator {
    return this.#root.operator(run, options);
  }

  /**
   * Advances the queue and runs each active operator once, in path order. Returns how many ran.
   *
   * @throws OperatorError after the step, if an operator threw and there is no `onError`; an
   * `AggregateError` of them if several did.
   */
  step(): number {
    this.#refuseReentry("step");
    if (this.#root.disposed) return 0;
    const { agenda } = this.#tree;
    const errors: unknown[] = [];
    let ran = 0;
    this.#stepping = true;
    try {
      agenda.begin(this.#advance());
      for (let operator; (operator = agenda.next());) {
        if (operator.disposed) continue;
        ran++;
        this.#runOperator(operator, errors);
      }
    } finally {
      this.#stepping = false;
    }
    if (errors.length > 1)
      throw new AggregateError(errors, `step: ${errors.length} operators threw`);
    if (errors.length > 0) throw errors[0];
    return ran;
  }

  /**
   * Steps until nothing is pending. It does not wait for timers.
   *
   * @throws Error that names the operators still active, after `maxSteps`. No work is dropped.
   */
  flush(options: { maxSteps?: number | undefined } = {}): void {
    checkOptions("flush", options);
    const { maxSteps = 100_000 } = options;
    checkLimit("flush", "maxSteps", maxSteps);
    this.#refuseReentry("flush");
    for (let steps = 0; this.#tree.queue.hasPending && !this.#root.disposed; steps++) {
      if (steps === maxSteps) throw runawayError(steps, this.#stillActive());
      this.step();
    }
  }

  /**
   * Steps, and parks in between, until `signal` aborts, the queue is disposed or no operator is
   * left. Yields to the host about every 5 ms. Rejects with what a step throws.
   */
  async run(options: RunOptions = {}): Promise<void> {
    checkOptions("run", options);
    if ("aborted" in options) throw new TypeError("run: pass the signal as an option, { signal }");
    const { signal, waitWhenEmpty = false } = options;
    checkSignal("run", signal);
    if (typeof waitWhenEmpty !== "boolean")
      throw wrongType("run", "waitWhenEmpty", "a boolean", waitWhenEmpty);
    if (this.#interrupt)
      throw new Error("run: already running; await that call, or abort its signal first");
    this.#refuseReentry("run");

    const { queue } = this.#tree;
    const finished = (): boolean =>
      signal?.aborted ||
      queue.disposed ||
      this.#root.disposed ||
      (this.#tree.operatorCount === 0 && !waitWhenEmpty);
    let unpark = new AbortController();
    const interrupt = (this.#interrupt = (): void => {
      if (finished()) unpark.abort();
    });
    signal?.addEventListener("abort", interrupt);
    try {
      for (const slice = new TimeSlice(); !finished();) {
        if (queue.hasPending) {
          this.step();
          slice.countStep();
          if (slice.spent) await slice.yieldToHost();
        } else {
          // An operator may have been created since the last one was disposed.
          if (unpark.signal.aborted) unpark = new AbortController();
          await queue.park({ signal: unpark.signal });
          slice.countPark();
        }
      }
    } finally {
      signal?.removeEventListener("abort", interrupt);
      this.#interrupt = undefined;
    }
  }

  /** Disposes every scope and operator, and ends `run`. The queue stays open. */
  dispose(): void {
    if (!this.#root.disposed) claimed.delete(this.#tree.queue);
    this.#root.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #refuseReentry(call: string): void {
    if (this.#stepping) {
      throw new Error(
        `${call}: called from inside an operator; activate the operators to run instead, and return`,
      );
    }
  }

  #advance(): OperatorNode[] {
    const { queue } = this.#tree;
    const operators: OperatorNode[] = [];
    queue.advance();
    queue.forEachActive((path) => {
      const operator = this.#root.find(path, 0);
      if (operator !== undefined) operators.push(operator);
    });
    return operators;
  }

  #runOperator(operator: OperatorNode, errors: unknown[]): void {
    const { callback } = operator;
    const onError = this.#onError;
    try {
      const result = callback(operator);
      if (result !== undefined && hasMethod(result, "then"))
        throw asyncOperatorError(result as PromiseLike<unknown>);
    } catch (error) {
      try {
        if (onError) onError(error, operator);
        else errors.push(new OperatorError(operator, error));
      } catch (handlerError) {
        errors.push(handlerError);
      }
    }
  }

  /**
   * Those that have asked for the next step, and those that ran in the last, unless for the first
   * time. Any that activated others are the likely cause, and come first.
   */
  #stillActive(): OperatorNode[] {
    const { step } = this.#tree.agenda;
    return this.#root
      .operators()
      .filter(
        ({ askedIn, dueIn, bornIn }) => askedIn === step || (dueIn === step && bornIn < step - 1),
      )
      .sort((a, b) => Number(b.stirredIn === step) - Number(a.stirredIn === step));
  }
}
