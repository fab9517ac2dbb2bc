import { checkCount, checkOptions } from "../common/checks.js";
import { checkActivatable, type Activatable } from "./activatable.js";

/** One call of `register`. The same activator may be registered, and removed, twice over. */
interface Target {
  readonly activator: Activatable;
}

/**
 * The activate-acknowledge pattern, for an operator that should wake only after N events.
 *
 * On reaching `threshold` it activates every target once, then stays silent until {@link ack}.
 */
export class AckActivator {
  readonly #threshold: number;
  readonly #targets = new Set<Target>();
  /** Targets that the threshold has yet to wake, or whose `activate()` threw. */
  readonly #owed = new Set<Target>();
  #count = 0;

  constructor(options: { threshold?: number | undefined } = {}) {
    checkOptions("AckActivator", options);
    const { threshold = 1 } = options;
    checkCount("AckActivator", "threshold", threshold);
    this.#threshold = threshold;
  }

  /** Adds a target, and activates it at once if this is silent. Returns a function that removes it. */
  register(activator: Activatable): () => void {
    checkActivatable("register", activator);
    if (this.#count === this.#threshold) activator.activate();
    const target = { activator };
    this.#targets.add(target);
    return () => {
      this.#targets.delete(target);
      this.#owed.delete(target);
    };
  }

  /**
   * Counts one event.
   *
   * @throws the first error of a target, after trying all. The next event tries those that threw.
   */
  activate(): void {
    if (this.#count < this.#threshold && ++this.#count === this.#threshold) {
      for (const target of this.#targets) this.#owed.add(target);
    }
    if (this.#owed.size > 0) this.#wakeOwed();
  }

  /** Zeroes the count. Call it before draining the input, so that no event goes uncounted. */
  ack(): void {
    this.#count = 0;
  }

  #wakeOwed(): void {
    const errors: unknown[] = [];
    // A copy, since a target that throws goes back into the set.
    for (const target of Array.from(this.#owed)) {
      try {
        if (this.#owed.delete(target)) target.activator.activate();
      } catch (error) {
        if (this.#targets.has(target)) this.#owed.add(target);
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }
}
