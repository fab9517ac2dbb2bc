// One call of `Scheduler.run`: steps, parks in between, and gives the host its turns.

import { checkBoolean } from "../common/checks.js";
import { closeChannel, receiveMessages } from "../common/messages.js";
import { readSignal, type Signal } from "../common/waiters.js";
import type { ActivationQueue } from "../queue/types.js";
import type { ScopeNode } from "./tree.js";
import type { RunOptions } from "./types.js";

const SLICE_MS = 5;

/**
 * While the clock stands still, as under fake timers or in workerd, a slice is this many runs.
 * That is `SLICE_MS` for operators of 5 µs. With fewer, a coarse clock would pass for a frozen one.
 */
const SLICE_RUNS = 1000;

/**
 * A park uses up at most this much of the slice. It may have been a long sleep, in which the host
 * had its turn. Or it may have ended in a microtask, with no turn at all. The loop cannot cheaply
 * tell which.
 */
const MAX_PARK_MS = 0.5;

export class RunLoop {
  readonly #queue: ActivationQueue;
  readonly #root: ScopeNode;
  readonly #signal: Signal | undefined;
  readonly #waitWhenEmpty: boolean;
  readonly #splitSteps: boolean;
  readonly #slice = new TimeSlice();
  /** Ends the park in progress, if there is one. */
  #unpark: (() => void) | undefined;
  /** A stand-in for an `AbortSignal`, which would cost more than all the rest of a park. */
  readonly #parkSignal: Signal = {
    aborted: false,
    addEventListener: (_, listener) => (this.#unpark = listener),
    removeEventListener: () => (this.#unpark = undefined),
  };
  #ended = false;

  constructor(queue: ActivationQueue, root: ScopeNode, options: RunOptions) {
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
      (context.agenda.operatorCount === 0 && !this.#waitWhenEmpty)
    );
  }

  /** Ends a park or a yield early, if the loop is to end. */
  readonly interrupt = (): void => {
    if (this.finished) this.#unpark?.();
    // A yield is cut short only if the loop is sure to end. Having no operators is not enough: one
    // could be added before the loop resumes, and the loop would then go on before the host had its
    // turn.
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
      // The first pass may find no operator. The `await` lets the caller add some before the loop
      // decides.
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
          // A paused step may have ended without running on, if its waiting operators were disposed.
          afterStep();
          if (!this.finished) await queue.park({ signal: this.#parkSignal });
          slice.countPark();
        }
      }
      // The loop may leave a paused step unfinished. Its errors so far are thrown here, unless
      // another loop has taken over, which will throw them instead.
      if (!this.#ended) afterStep();
    } catch (error) {
      // The loop ends at once, so that the caller may start another before this one's promise
      // settles.
      this.#ended = true;
      throw error;
    }
  }
}

/** Tells the loop when the host is owed a turn, and gives the host that turn. */
class TimeSlice {
  #usedMs = 0;
  #runsSinceTick = 0;
  #mark = performance.now();
  /** Ends the current yield early. A yield may wait for a `setTimeout`, which fake timers never fire. */
  stopYielding: (() => void) | undefined;

  /** Counts the time since the last call, in which `runs` operators ran. True if the slice is spent. */
  countRuns(runs: number): boolean {
    this.#runsSinceTick += Math.max(runs, 1);
    this.#usedMs += this.#lap();
    return this.#usedMs >= SLICE_MS || this.#runsSinceTick >= SLICE_RUNS;
  }

  countPark(): void {
    this.#usedMs += Math.min(this.#lap(), MAX_PARK_MS);
  }

  async yieldToHost(): Promise<void> {
    await new Promise<void>((resolve) => inNextTask((this.stopYielding = resolve)));
    this.#lap();
    this.#usedMs = this.#runsSinceTick = 0;
  }

  #lap(): number {
    const last = this.#mark;
    this.#mark = performance.now();
    if (!(this.#mark > last)) return 0;
    this.#runsSinceTick = 0;
    return this.#mark - last;
  }
}

/**
 * Waits for a message, which is neither delayed like `setTimeout` nor held by fake timers. Each
 * message has its own channel: an open channel keeps Node alive, and Node drains a busy one without
 * running timers.
 */
function inNextTask(callback: () => void): void {
  // workerd delivers a message in a microtask, which gives the host no turn.
  if (globalThis.navigator?.userAgent === "Cloudflare-Workers") return void setTimeout(callback);
  try {
    const channel = new MessageChannel();
    receiveMessages(channel.port1, () => {
      closeChannel(channel);
      callback();
    });
    channel.port2.postMessage(0);
  } catch {
    // jsdom has no `MessageChannel`, and the one in Next.js's edge runtime throws.
    setTimeout(callback);
  }
}
