// Takes one step: advances the queue, then runs what the agenda gives until it is empty.

import type { Door } from "../queue/door.js";
import type { Agenda } from "./agenda.js";
import { OperatorError, checkResult, throwAll } from "./errors.js";
import { CALLBACK, FIRST_STEP, inRunOrder, type Runnable } from "./position.js";
import type { Operator, SchedulerOptions } from "./types.js";

const enum Phase {
  BetweenSteps,
  /** `run({ splitSteps: true })` has given the host a turn in mid-step. */
  Paused,
  /** The queue's `advance()` is running, which a subclass may extend. */
  Advancing,
  /** Operators are running, or `onRun` or `onError` between two of them. */
  Running,
}

export class Stepper {
  #phase = Phase.BetweenSteps;
  /** False while `onRun` or `onError` runs, though the cursor is still on the operator. */
  #isInOperator = false;
  #causes: Causes | undefined;
  /** The operators that have run in this step, if `findRunaways` is watching it. */
  #ran: Runnable[] | undefined;
  #onError: SchedulerOptions["onError"];
  #onRun: SchedulerOptions["onRun"];
  readonly #door: Door;
  readonly #agenda: Agenda;
  /** Errors are thrown only after the step, so that one operator's error costs no other its turn. */
  readonly #errors: unknown[] = [];
  #onRunErrorCount = 0;

  constructor(door: Door, agenda: Agenda, { onError, onRun }: SchedulerOptions) {
    this.#causes = onRun && new Causes();
    this.#onError = onError;
    this.#onRun = onRun;
    this.#door = door;
    this.#agenda = agenda;
  }

  get isBetweenSteps(): boolean {
    return this.#phase === Phase.BetweenSteps;
  }

  /** Whether the caller is inside a step. Code that runs while a step is paused is not. */
  get isInside(): boolean {
    return this.#phase >= Phase.Advancing;
  }

  /** Whether the caller is an operator, `onRun` or `onError`. */
  get isRunning(): boolean {
    return this.#phase === Phase.Running;
  }

  get current(): Runnable | undefined {
    return this.#isInOperator ? this.#agenda.cursor : undefined;
  }

  /** Causes are tracked only if there is an `onRun`, or during `findRunaways`. */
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
      if (this.#phase === Phase.BetweenSteps) {
        this.#phase = Phase.Advancing;
        this.#door.advanceForScheduler();
      }
      this.#phase = Phase.Running;
      // One long loop, on purpose. V8 compiles a function of this size by itself, and inlines the
      // agenda and the callback into it. Split up, it made small steps a sixth slower.
      for (let operator; (operator = agenda.next()) !== undefined;) {
        const callback = operator[CALLBACK];
        // The cause is read first, since the operator may activate itself again for this step.
        const by = causes === undefined ? undefined : causes.causeOf(operator);
        const start = onRun === undefined ? 0 : performance.now();
        let failedAt: number | undefined;
        this.#isInOperator = true;
        try {
          const result = callback(operator);
          if (result !== undefined) checkResult(callback, result);
        } catch (error) {
          this.#isInOperator = false;
          if (onRun !== undefined) failedAt = performance.now();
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
          const ms = (failedAt ?? performance.now()) - start;
          this.#isInOperator = false;
          try {
            onRun(operator, { by, ms });
          } catch (error) {
            this.#errors.push(error);
            this.#onRunErrorCount++;
          }
        }
        if (shouldPause !== undefined && agenda.waitingCount > 0 && shouldPause()) break;
      }
      return ran;
    } finally {
      // The getter comes last, since the stack may have run out. A paused step can always go on.
      this.#phase = Phase.Paused;
      this.#isInOperator = false;
      if (agenda.waitingCount === 0) this.#phase = Phase.BetweenSteps;
    }
  }

  /** Throws the errors that have been collected since the last call. */
  throwErrors(): void {
    if (this.#errors.length === 0) return;
    const fromOnRun = this.#onRunErrorCount;
    this.#onRunErrorCount = 0;
    const throwers = fromOnRun < this.#errors.length ? "operators and onRun" : "onRun";
    throwAll(this.#errors, "step", fromOnRun === 0 ? "operators" : `calls of ${throwers}`);
  }

  /**
   * Calls `step`, and returns the operators that are still active after it. Those are the ones that
   * are queued for the next step, and the ones that ran but not for the first time, since a raw
   * path may be waking them. Operators that activated others are the likely cause of a runaway, so
   * they come first.
   */
  findRunaways(step: () => void): Runnable[] {
    const agenda = this.#agenda;
    const ran: Runnable[] = (this.#ran = []);
    const causes = (this.#causes ??= new Causes());
    try {
      step();
      const ranAgain = ran.filter((each) => !each.disposed && each[FIRST_STEP] < agenda.step);
      const active = inRunOrder([...new Set([...ranAgain, ...agenda.queued()])]);
      const culprits = causes.all();
      return active.sort((a, b) => Number(culprits.has(b)) - Number(culprits.has(a)));
    } finally {
      this.#ran = undefined;
      if (this.#onRun === undefined) this.#causes = undefined;
    }
  }

  /** Lets go of `onError` and `onRun`. A step in progress keeps them to its end. */
  dispose(): void {
    this.#onError = this.#onRun = this.#causes = undefined;
  }
}

/** Which operator first activated each operator that is to run, for `onRun` and for `RunawayError`. */
class Causes {
  #thisStep = new Map<Operator, Operator | undefined>();
  #nextStep = new Map<Operator, Operator | undefined>();

  causeOf(operator: Operator): Operator | undefined {
    return this.#thisStep.get(operator);
  }

  noteJoined(operator: Operator, by: Operator | undefined): void {
    this.#thisStep.set(operator, by);
  }

  noteQueued(operator: Operator, by: Operator | undefined): void {
    if (by !== undefined) this.#nextStep.set(operator, by);
  }

  noteMovedToNextStep(operator: Operator): void {
    this.noteQueued(operator, this.#thisStep.get(operator));
  }

  /** Drops a disposed operator now, since the step that would drop it may never come. */
  forget(operator: Operator): void {
    this.#thisStep.delete(operator);
    this.#nextStep.delete(operator);
  }

  beginStep(): void {
    const spent = this.#thisStep;
    if (spent.size > 0) spent.clear();
    this.#thisStep = this.#nextStep;
    this.#nextStep = spent;
  }

  /** The operators that have caused a run in the latest step or the next. */
  all(): Set<Operator | undefined> {
    return new Set([...this.#thisStep.values(), ...this.#nextStep.values()]);
  }
}
