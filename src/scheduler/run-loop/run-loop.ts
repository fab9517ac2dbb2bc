// One call of `Scheduler.run`: steps, parks in between, and gives the host its turns.

import { checkBoolean, checkOptions } from "../../common/checks.js";
import { checkSignal, type Signal } from "../../common/signal.js";
import type { ActivationQueue } from "../../queue/types.js";
import type { Branch } from "../nodes/branch.js";
import type { RunOptions } from "../types.js";
import { TimeSlice } from "./time-slice.js";

export class RunLoop {
  readonly #queue: ActivationQueue;
  readonly #root: Branch;
  readonly #signal: Signal | undefined;
  readonly #waitWhenEmpty: boolean;
  readonly #splitSteps: boolean;
  readonly #slice = new TimeSlice();
  #unpark = new AbortController();
  #ended = false;

  constructor(queue: ActivationQueue, root: Branch, options: RunOptions) {
    checkOptions("run", options);
    if ("aborted" in options) throw new TypeError("run: pass the signal as an option, { signal }");
    const { signal, waitWhenEmpty = false, splitSteps = false } = options;
    checkSignal("run", signal);
    checkBoolean("run", "waitWhenEmpty", waitWhenEmpty);
    checkBoolean("run", "splitSteps", splitSteps);
    this.#queue = queue;
    this.#root = root;
    this.#signal = signal;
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
    // Node makes a DOMException for each `abort()`, even one that changes nothing.
    if (this.finished && !this.#unpark.signal.aborted) this.#unpark.abort();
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
    const { agenda, stepper } = this.#root.context;
    const queue = this.#queue;
    const slice = this.#slice;
    const shouldPause = this.#splitSteps ? () => slice.countRuns(1) : undefined;
    this.#signal?.addEventListener("abort", this.interrupt);
    try {
      while (!this.finished) {
        if (agenda.waitingCount > 0 || queue.hasPending) {
          const ran = stepper.proceed(shouldPause);
          if (stepper.isBetweenSteps) afterStep();
          if (slice.countRuns(shouldPause ? 1 : ran)) await slice.yieldToHost();
        } else {
          // A split step also ends when the host disposes the rest of it.
          afterStep();
          // An operator may have been created since the last one was disposed.
          if (this.#unpark.signal.aborted) this.#unpark = new AbortController();
          await queue.park({ signal: this.#unpark.signal });
          slice.countPark();
        }
      }
      // A split step may be left unfinished. What it has thrown so far must still be seen,
      // here or by the loop that has taken over.
      if (!this.#ended) afterStep();
    } finally {
      this.#ended = true;
      this.#signal?.removeEventListener("abort", this.interrupt);
    }
  }
}
