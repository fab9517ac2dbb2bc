// Takes one step: advances the queue, then runs what the agenda gives until it is empty.

import type { Claim } from "../../queue/door.js";
import type { Agenda } from "../agenda/agenda.js";
import type { Entry } from "../agenda/entry.js";
import { OperatorError, checkResult } from "../errors.js";
import type { Operator, SchedulerOptions } from "../types.js";
import { Causes } from "./causes.js";
import { ADVANCING, BETWEEN_STEPS, PAUSED, RUNNING } from "./phases.js";

// What an operator offers to a step. Symbols leave every ordinary name to its user.
export const CALLBACK: unique symbol = Symbol("callback");
export const FIRST_STEP: unique symbol = Symbol("firstStep");

/** An operator, as a step sees it. */
export interface Runnable extends Entry, Operator {
  rank: number;
  readonly [CALLBACK]: (operator: Operator) => unknown;
  /** The first step in which it may run. */
  readonly [FIRST_STEP]: number;
}

export class Stepper {
  #phase = BETWEEN_STEPS;
  /** False while a hook runs, though the cursor is still on the operator. */
  #isInOperator = false;
  #causes: Causes | undefined;
  /** Those that have run in the step that is being watched. */
  #ran: Runnable[] | undefined;
  #onError: SchedulerOptions["onError"];
  #onRun: SchedulerOptions["onRun"];
  readonly #claim: Claim;
  readonly #agenda: Agenda<Runnable>;
  /** These wait for the end of the step, so that they cost no operator its turn. */
  readonly #errors: unknown[] = [];

  constructor(claim: Claim, agenda: Agenda<Runnable>, { onError, onRun }: SchedulerOptions) {
    this.#causes = onRun && new Causes();
    this.#onError = onError;
    this.#onRun = onRun;
    this.#claim = claim;
    this.#agenda = agenda;
  }

  get isBetweenSteps(): boolean {
    return this.#phase === BETWEEN_STEPS;
  }

  /** Whether the caller is inside a step. A split step's host is not. */
  get isInside(): boolean {
    return this.#phase >= ADVANCING;
  }

  /** Whether the caller is an operator, or a hook between two. */
  get isRunning(): boolean {
    return this.#phase === RUNNING;
  }

  get current(): Runnable | undefined {
    return this.#isInOperator ? this.#agenda.cursor : undefined;
  }

  /** Kept only while someone is watching. */
  get causes(): Causes | undefined {
    return this.#causes;
  }

  get onError(): SchedulerOptions["onError"] {
    return this.#onError;
  }

  /**
   * Goes on with the paused step, or else takes a new one, and returns how many operators ran.
   * `shouldPause` is asked between operators. Call {@link throwErrors} afterwards.
   */
  proceed(shouldPause?: () => boolean): number {
    const agenda = this.#agenda;
    const onError = this.#onError;
    const onRun = this.#onRun;
    const causes = this.#causes;
    let ran = 0;
    try {
      if (this.#phase === BETWEEN_STEPS) {
        this.#phase = ADVANCING;
        this.#claim.advance();
      }
      this.#phase = RUNNING;
      // One long loop, on purpose. V8 compiles a function of this size by itself, and inlines the
      // agenda and the callback into it. Split up, it made small steps a sixth slower.
      for (let operator; (operator = agenda.next()) !== undefined;) {
        const callback = operator[CALLBACK];
        // Read first: the run may ask for another in this step.
        const by = causes === undefined ? undefined : causes.causeOf(operator);
        const start = onRun === undefined ? 0 : performance.now();
        this.#isInOperator = true;
        try {
          const result = callback(operator);
          if (result !== undefined) checkResult(callback, result);
        } catch (error) {
          this.#isInOperator = false;
          try {
            if (onError === undefined) throw new OperatorError(operator, error);
            onError(error, operator);
          } catch (unhandled) {
            this.#errors.push(unhandled);
          }
        }
        ran++;
        if (causes !== undefined) this.#ran?.push(operator);
        if (onRun !== undefined) {
          const ms = performance.now() - start;
          this.#isInOperator = false;
          try {
            onRun(operator, { by, ms });
          } catch (error) {
            this.#errors.push(error);
          }
        }
        if (shouldPause !== undefined && agenda.waitingCount > 0 && shouldPause()) break;
      }
      return ran;
    } finally {
      this.#phase = agenda.waitingCount > 0 ? PAUSED : BETWEEN_STEPS;
      this.#isInOperator = false;
    }
  }

  /** Throws what operators and hooks have thrown since the last call, and no `onError` took. */
  throwErrors(): void {
    if (this.#errors.length > 0) throwAll(this.#errors, "step", "operators");
  }

  /** Calls `step`, and returns who ran in it and why. */
  watch(step: () => void): { ran: Runnable[]; causes: Causes } {
    const watched = { ran: (this.#ran = []), causes: (this.#causes ??= new Causes()) };
    try {
      step();
      return watched;
    } finally {
      this.#ran = undefined;
      if (this.#onRun === undefined) this.#causes = undefined;
    }
  }

  /** Lets go of the user's hooks. A step in progress keeps them to its end. */
  dispose(): void {
    this.#onError = this.#onRun = this.#causes = undefined;
  }
}

/** Throws the one error of `errors`, or an `AggregateError` of several. Empties the list. */
export function throwAll(errors: unknown[], call: string, throwers: string): void {
  if (errors.length === 0) return;
  if (errors.length === 1) throw errors.pop();
  const message = `${call}: ${errors.length} ${throwers} threw`;
  throw new AggregateError(errors.splice(0), message);
}
