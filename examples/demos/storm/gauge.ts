import type { ActivationStats } from "activation-queue";

/** What a queue did between two samples, in the order that a chart should draw it. */
export type Swing = [highest: ActivationStats, lowest: ActivationStats, latest: ActivationStats];

/**
 * Follows a queue's pending entries, which can rise and drop many times in one frame. One reading
 * a frame would catch each tooth at a different height, and draw a shape that never happened.
 */
export class Gauge {
  #latest: ActivationStats;
  /** The highest point that a drop began from, and the lowest that one reached. */
  #highest: ActivationStats | undefined;
  #lowest: ActivationStats | undefined;

  constructor(stats: ActivationStats) {
    this.#latest = stats;
  }

  /** Call it after everything that changes the queue. */
  record(stats: ActivationStats): void {
    const before = this.#latest;
    this.#latest = stats;
    if (stats.pending >= before.pending) return;
    if (!this.#highest || before.pending > this.#highest.pending) this.#highest = before;
    if (!this.#lowest || stats.pending < this.#lowest.pending) this.#lowest = stats;
  }

  /** The swing since the last call. If nothing dropped, all three are the latest reading. */
  takeSwing(): Swing {
    const latest = this.#latest;
    const swing: Swing = [this.#highest ?? latest, this.#lowest ?? latest, latest];
    this.#highest = this.#lowest = undefined;
    return swing;
  }
}
