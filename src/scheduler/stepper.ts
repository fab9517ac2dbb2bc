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
  /** These wait for the end of the step, so that they cost no operator its turn. */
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
    const { agenda, onError, onRun, causes } = tree;
    let ran = 0;
    tree.insideStep = true;
    try {
      if (!agenda.inStep) {
        if (tree.link.advance(agenda) === false) this.#readActiveSet();
        causes?.beginStep();
        agenda.beginStep();
      }
      // One long loop, on purpose. V8 compiles a function of this size by itself, and inlines the
      // agenda and the callback into it. Split up, it made small steps a sixth slower.
      for (let operator; (operator = agenda.next()) !== undefined;) {
        const { callback } = operator;
        // Read first: the run may ask for another in this step.
        const by = causes === undefined ? undefined : causes.causeOf(operator);
        const start = onRun === undefined ? 0 : performance.now();
        tree.current = operator;
        try {
          const result = callback(operator);
          if (result !== undefined && hasMethod(result, "then")) throw asyncOperatorError(result);
        } catch (error) {
          this.#reportError(error, operator, onError);
        }
        ran++;
        if (causes !== undefined) this.ran?.push(operator);
        if (onRun !== undefined) {
          const ms = performance.now() - start;
          tree.current = undefined;
          try {
            onRun(operator, { by, ms });
          } catch (error) {
            this.#errors.push(error);
          }
        }
        if (shouldPause !== undefined && agenda.hasNext && shouldPause()) return ran;
      }
      if (tree.needsTidying) tree.tidy();
      return ran;
    } finally {
      tree.insideStep = false;
      tree.current = undefined;
    }
  }

  /** Throws what operators and hooks have thrown since the last call, and no `onError` took. */
  throwErrors(): void {
    if (this.#errors.length > 0) throwAll(this.#errors, "step", "operators");
  }

  /** For when a raw path, a timer, a thread or another's `advance()` has had a say, and for a wrapper. */
  #readActiveSet(): void {
    const { agenda, queue } = this.#tree;
    agenda.forgetAsked();
    queue.forEachActive((path) => {
      const node = this.#root.find(path);
      if (node instanceof OperatorNode) agenda.ask(node);
    });
  }

  #reportError(error: unknown, operator: Runnable, onError: SchedulerOptions["onError"]): void {
    this.#tree.current = undefined;
    try {
      if (onError === undefined) throw new OperatorError(operator, error);
      onError(error, operator);
    } catch (unhandled) {
      this.#errors.push(unhandled);
    }
  }
}
