// Takes one step: advances the queue, then runs what the agenda gives until it is empty.

import { hasMethod } from "../common/checks.js";
import { OperatorError, asyncOperatorError, throwAll } from "./errors.js";
import { OperatorNode } from "./operator.js";
import type { ScopeNode } from "./scope.js";
import type { Runnable, Tree } from "./tree.js";
import type { SchedulerOptions } from "./types.js";

export class Stepper {
  /** If set, each operator that runs is added to it. It needs the tree to keep its causes. */
  ran: Runnable[] | undefined = undefined;
  readonly #tree: Tree;
  readonly #root: ScopeNode;
  readonly #errors: unknown[] = [];

  constructor(root: ScopeNode) {
    this.#tree = root.tree;
    this.#root = root;
  }

  /** Whether a step would find anything: the rest of an interrupted one, or what is pending. */
  get hasWork(): boolean {
    return this.#tree.agenda.hasNext || this.#tree.queue.hasPending;
  }

  /**
   * Goes on with the interrupted step, or else takes a new one, and returns how many operators ran.
   * `shouldPause` is asked between operators. Call {@link throwErrors} afterwards.
   */
  proceed(shouldPause?: () => boolean): number {
    const tree = this.#tree;
    const { agenda, onError } = tree;
    let ran = 0;
    tree.insideStep = true;
    try {
      if (!agenda.inStep) this.#begin();
      for (let operator; (operator = agenda.next());) {
        ran++;
        if (tree.causes === undefined) this.#run(operator, onError);
        else this.#runWatched(operator, onError);
        if (shouldPause !== undefined && agenda.hasNext && shouldPause()) return ran;
      }
      tree.endStep();
      return ran;
    } finally {
      tree.insideStep = false;
      tree.current = undefined;
    }
  }

  /** Throws what operators and hooks have thrown since the last call, and no `onError` took. */
  throwErrors(): void {
    throwAll(this.#errors, "step", "operators");
  }

  #begin(): void {
    const { agenda, link, causes } = this.#tree;
    if (!link.advance(agenda)) this.#readActiveSet();
    causes?.beginStep();
    agenda.beginStep();
  }

  /** For when a raw path, a timer or a thread has had a say, or the queue is behind a wrapper. */
  #readActiveSet(): void {
    const { agenda, queue } = this.#tree;
    agenda.forgetAsked();
    queue.forEachActive((path) => {
      const node = this.#root.find(path);
      if (node instanceof OperatorNode) agenda.ask(node);
    });
  }

  #run(operator: Runnable, onError: SchedulerOptions["onError"]): void {
    const { callback } = operator;
    this.#tree.current = operator;
    try {
      const result = callback(operator);
      if (result !== undefined && hasMethod(result, "then"))
        throw asyncOperatorError(result as PromiseLike<unknown>);
    } catch (error) {
      this.#report(error, operator, onError);
    }
  }

  #runWatched(operator: Runnable, onError: SchedulerOptions["onError"]): void {
    const { causes, onRun } = this.#tree;
    this.ran?.push(operator);
    if (onRun === undefined) return this.#run(operator, onError);
    // Read first: the run may ask for another in this step.
    const by = causes?.causeOf(operator);
    const start = performance.now();
    this.#run(operator, onError);
    const ms = performance.now() - start;
    this.#callHook(() => onRun(operator, { by, ms }));
  }

  #report(error: unknown, operator: Runnable, onError: SchedulerOptions["onError"]): void {
    this.#callHook(() => {
      if (onError === undefined) throw new OperatorError(operator, error);
      onError(error, operator);
    });
  }

  /** What a hook throws waits for the end of the step, so that it costs no operator its turn. */
  #callHook(hook: () => void): void {
    this.#tree.current = undefined;
    try {
      hook();
    } catch (error) {
      this.#errors.push(error);
    }
  }
}
