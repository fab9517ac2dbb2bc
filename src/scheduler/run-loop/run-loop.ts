// One call of `Scheduler.run`: steps, parks in between, and gives the host its turns.

import { checkBoolean } from "../../common/checks.js";
import { readSignal, type Signal } from "../../common/signal.js";
import type { ActivationQueue } from "../../queue/types.js";
import type { Branch } from "../nodes/branch.js";
import type { RunOptions } from "../types.js";
import { TimeSlice } from "./time-slice.js";

/** Ends the loop's park. A real signal's listener would cost more than all the rest of a park. */
class Unpark implements Signal {
  readonly #loop: RunLoop;
  #listener: (() => void) | undefined;

  constructor(loop: RunLoop) {
    this.#loop = loop;
  }

  get aborted(): boolean {
    return this.#loop.finished;
  }

  addEventListener(_: "abort", listener: () => void): void {
    this.#listener = listener;
  }

  removeEventListener(): void {
    this.#listener = undefined;
  }

  fire(): void {
    this.#listener?.();
  }
}

export class RunLoop {
  readonly #queue: ActivationQueue;
  readonly #root: Branch;
  readonly #signal: Signal | undefined;
  readonly #waitWhenEmpty: boolean;
  readonly #splitSteps: boolean;
  readonly #slice = new TimeSlice();
  readonly #parkOptions: { signal: Unpark } = { signal: new Unpark(this) };
  #ended = false;

  constructor(queue: ActivationQueue, root: Branch, options: RunOptions) {
    this.#signal = readSignal("run", options);
    const { waitWhenEmpty = false, splitSteps = false } = options;
    checkBoolean("run", "waitWhenEmpty", waitWhenEmpty);
    checkBoolean("run", "splitSteps", splitSteps);
    this.#queue = queue;
    this.#root = root;
    this.#waitWhenEmpty = waitWhenEmpty;
    this.#splitSteps = splitSteps;
  }

  /** Whether the loop takes no more steps, though its promise may have yet to settle. */
  get finished(): boolean {
    const { disposed, context } = this.#root;
    return (
      this.#ended ||
      this.#signal?.aborted ||
      disposed ||
      this.#queue.disposed ||
      (context.roster.operatorCount === 0 && !this.#waitWhenEmpty)
    );
  }

  /** Has a parked or yielding loop look again at whether to end. */
  readonly interrupt = (): void => {
    if (this.finished) this.#parkOptions.signal.fire();
    // Not for want of operators: a new one would have the loop go on with the host still waiting.
    if (this.#signal?.aborted || this.#root.disposed) this.#slice.stopYielding?.();
  };

  /** Makes `finished` final, as it must be before another loop takes over. */
  end(): void {
    this.#ended = true;
    this.interrupt();
  }

  /** Calls `afterStep` whenever a step has ended. */
  async run(afterStep: () => void): Promise<void> {
    this.#signal?.addEventListener("abort", this.interrupt);
    try {
      // A loop that finds no operator looks again once the caller has yielded, and so added its own.
      do await this.#takeSteps(afterStep);
      while (!this.finished);
    } finally {
      this.#ended = true;
      this.#signal?.removeEventListener("abort", this.interrupt);
    }
  }

  async #takeSteps(afterStep: () => void): Promise<void> {
    const { agenda, stepper } = this.#root.context;
    const queue = this.#queue;
    const slice = this.#slice;
    const shouldPause = this.#splitSteps ? () => slice.countRuns(1) : undefined;
    try {
      while (!this.finished) {
        if (agenda.waitingCount > 0 || queue.hasPending) {
          const ran = stepper.proceed(shouldPause);
          if (stepper.isBetweenSteps) afterStep();
          if (slice.countRuns(shouldPause ? 1 : ran)) await slice.yieldToHost();
        } else {
          // A split step also ends when the host disposes the rest of it.
          afterStep();
          await queue.park(this.#parkOptions);
          slice.countPark();
        }
      }
      // A split step may be left unfinished. What it has thrown so far must still be seen,
      // here or by the loop that has taken over.
      if (!this.#ended) afterStep();
    } catch (error) {
      // At once, so that the caller may start another loop before this one's promise settles.
      this.#ended = true;
      throw error;
    }
  }
}
