import type { Claim, OperatorTimers } from "../../queue/door.js";
import type { Agenda } from "../agenda/agenda.js";
import type { Runnable, Stepper } from "../stepper/stepper.js";
import { callHooks } from "./hooks.js";
import type { Hook } from "./node.js";

/** The parts of a scheduler that its nodes call. */
export interface Context {
  readonly agenda: Agenda<Runnable>;
  readonly stepper: Stepper;
  readonly claim: Claim;
  readonly timers: OperatorTimers;
  readonly roster: Roster;
  readonly maxRank: number;
}

/** Counts a scheduler's operators, and sees each disposal through. */
export class Roster {
  #operatorCount = 0;
  /** Disposals whose hooks have yet to end. */
  #openDisposals = 0;
  readonly #timers: OperatorTimers;
  readonly #agenda: Agenda<Runnable>;
  readonly #stepper: Stepper;
  readonly #afterDisposal: () => void;

  constructor(
    timers: OperatorTimers,
    agenda: Agenda<Runnable>,
    stepper: Stepper,
    afterDisposal: () => void,
  ) {
    this.#timers = timers;
    this.#agenda = agenda;
    this.#stepper = stepper;
    this.#afterDisposal = afterDisposal;
  }

  get operatorCount(): number {
    return this.#operatorCount;
  }

  get owesHooks(): boolean {
    return this.#openDisposals > 0;
  }

  countOperators(change: 1 | -1): void {
    this.#operatorCount += change;
  }

  /** Ends the disposal of all that was at or under `path`. A hook finds the tree settled. */
  finishDisposal(path: readonly number[], hooks: Hook[]): void {
    if (hooks.length > 0) this.#openDisposals++;
    this.#agenda.letGo(this.#operatorCount);
    this.#timers.cancel(path);
    if (hooks.length === 0) return this.#afterDisposal();
    const done = (): void => {
      this.#openDisposals--;
      this.#afterDisposal();
    };
    // Read now, since a hook may dispose the scheduler, which then lets go of it.
    callHooks({ hooks, onError: this.#stepper.onError, done });
  }
}
