/** From best to worst: a queue had room, compacted because of its cap, or threw. */
const LEVELS = ["roomy", "squeezed", "full"] as const;
export type Level = (typeof LEVELS)[number];

const worse = (a: Level, b: Level): Level => (LEVELS.indexOf(a) > LEVELS.indexOf(b) ? a : b);

/**
 * The worst that a queue's cap has done to it under the present load. A queue near its cap fares
 * differently from one step to the next, so the level falls only after the load has changed.
 */
export class Pressure {
  level: Level = "roomy";
  #inThisInterval: Level = "roomy";
  #stepsToReview = 0;

  raise(level: Level): void {
    this.level = worse(this.level, level);
    // Until the first step, repeats from the old load may be what forces a compaction.
    if (level === "squeezed" && this.#stepsToReview === 2) return;
    this.#inThisInterval = worse(this.#inThisInterval, level);
  }

  /** The load has changed. The next step lowers the level if it `fits`, and the second sets it. */
  review(fits = true): void {
    this.#stepsToReview = 2;
    this.#inThisInterval = fits ? "roomy" : this.level;
  }

  endInterval(): void {
    if (this.#stepsToReview-- > 0) this.level = this.#inThisInterval;
    this.#inThisInterval = "roomy";
  }
}
