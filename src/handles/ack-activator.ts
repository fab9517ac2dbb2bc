import { checkCount, checkOptions } from "../common/checks.js";
import { Loggable, SUMMARY } from "../common/protocols.js";
import { checkActivatable, type Activatable } from "./activatable.js";

/** One call of `register`. The same activator may be registered, and removed, twice over. */
interface Target {
  readonly activator: Activatable;
  /** The value of `#timesReached` when this target was last woken. */
  wokenAt: number;
}

/**
 * The activate-acknowledge pattern, for an operator that should wake only after N events.
 *
 * On reaching `threshold` it activates every target once, then stays silent until {@link ack}.
 */
export class AckActivator extends Loggable {
  readonly #threshold: number;
  readonly #targets = new Set<Target>();
  #count = 0;
  /** How often the count has reached the threshold. */
  #timesReached = 0;
  /** Whether some target may have missed its latest wake-up. */
  #owing = false;

  constructor(options: { threshold?: number | undefined } = {}) {
    super();
    checkOptions("AckActivator", options);
    const { threshold = 1 } = options;
    checkCount("AckActivator", "threshold", threshold);
    this.#threshold = threshold;
  }

  /**
   * Adds a target, and returns a function that removes it. The target is activated at once if the
   * threshold has been reached since the last {@link ack}.
   */
  register(activator: Activatable): () => void {
    checkActivatable("register", activator);
    const target = { activator, wokenAt: this.#timesReached };
    this.#targets.add(target);
    try {
      if (this.#count === this.#threshold) activator.activate();
    } catch (error) {
      this.#targets.delete(target);
      throw error;
    }
    return () => void this.#targets.delete(target);
  }

  /**
   * Counts one event.
   *
   * @throws the first error of a target, after trying all. The next event tries those that threw.
   */
  activate(): void {
    if (this.#count < this.#threshold && ++this.#count === this.#threshold) {
      this.#timesReached++;
      this.#owing = true;
    }
    if (this.#owing) this.#wakeTargets();
  }

  /** Zeroes the count. Call it before draining the input, so that no event goes uncounted. */
  ack(): void {
    this.#count = 0;
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return "AckActivator";
  }

  /** @internal */
  protected [SUMMARY](): object {
    return { count: this.#count, threshold: this.#threshold, targets: this.#targets.size };
  }

  #wakeTargets(): void {
    let failure: { error: unknown } | undefined;
    this.#owing = false;
    for (const target of this.#targets) {
      if (target.wokenAt === this.#timesReached) continue;
      target.wokenAt = this.#timesReached;
      try {
        target.activator.activate();
      } catch (error) {
        target.wokenAt = -1;
        failure ??= { error };
      }
    }
    if (failure === undefined) return;
    this.#owing = true;
    throw failure.error;
  }
}
