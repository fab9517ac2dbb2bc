import type { Claim } from "../../queue/door.js";
import type { ActivationQueue } from "../../queue/types.js";
import type { Agenda } from "../agenda/agenda.js";
import { throwAll, type Runnable, type Stepper } from "../stepper/stepper.js";
import type { Hook } from "./node.js";

/** The parts of a scheduler that its nodes call. */
export interface Context {
  readonly agenda: Agenda<Runnable>;
  readonly stepper: Stepper;
  readonly claim: Claim;
  readonly roster: Roster;
  readonly maxRank: number;
}

/** Counts a scheduler's operators, and sees each disposal through. */
export class Roster {
  #operatorCount = 0;
  readonly #queue: ActivationQueue;
  readonly #agenda: Agenda<Runnable>;
  readonly #stepper: Stepper;
  readonly #afterDisposal: () => void;

  constructor(
    queue: ActivationQueue,
    agenda: Agenda<Runnable>,
    stepper: Stepper,
    afterDisposal: () => void,
  ) {
    this.#queue = queue;
    this.#agenda = agenda;
    this.#stepper = stepper;
    this.#afterDisposal = afterDisposal;
  }

  get operatorCount(): number {
    return this.#operatorCount;
  }

  countOperators(change: 1 | -1): void {
    this.#operatorCount += change;
  }

  /** Ends the disposal of all that was at or under `path`. A hook finds the tree settled. */
  finishDisposal(path: readonly number[], hooks: Hook[]): void {
    const { onError } = this.#stepper;
    const errors: unknown[] = [];
    this.#agenda.shrinkTo(this.#operatorCount);
    this.#queue.cancelTimers(path);
    for (const { onDispose, operator } of hooks) {
      try {
        onDispose();
      } catch (error) {
        try {
          if (onError === undefined || operator === undefined) throw error;
          onError(error, operator);
        } catch (unhandled) {
          errors.push(unhandled);
        }
      }
    }
    this.#afterDisposal();
    throwAll(errors, "dispose", "onDispose callbacks");
  }
}
