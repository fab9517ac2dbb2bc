// Eager sources and a slow scheduler, on two queues that take the same activations.

import { createRandom } from "../shared/random.ts";
import { Lane } from "./lane.js";

/** Far below the library's default, so that the growth factor decides even in a small dataflow. */
const MIN_THRESHOLD = 16;

/** Sources get this long in each frame. What they cannot send in that time is never sent. */
const FEED_BUDGET_MS = 8;
const BATCH_SIZE = 1024;

export class Storm {
  /** The storm's own clock, which stands still while the page is paused. */
  nowMs = 0;
  lastStepMs = 0;
  steps = 0;
  sent = 0;

  #random = createRandom(470);
  #recordsOwed = 0;

  constructor({ Activations, operatorCount, growthFactor, maxBytes }) {
    /** When each operator last ran. */
    this.ranAtMs = new Float64Array(operatorCount);
    this.compacting = new Lane(new Activations({ growthFactor, minThreshold: MIN_THRESHOLD }), {
      operatorCount,
      onRun: (index) => (this.ranAtMs[index] = this.nowMs),
    });
    this.uncompacted = new Lane(new Activations({ growthFactor: Infinity, maxBytes }), {
      operatorCount,
    });
    this.lanes = [this.compacting, this.uncompacted];
    this.maxBytes = maxBytes;
  }

  /** Lets `ms` pass, in which the sources send `rate` records a second. */
  blow(ms, { rate, style }) {
    this.nowMs += ms;
    this.#recordsOwed += (rate * ms) / 1000;
    const deadline = performance.now() + FEED_BUDGET_MS;
    while (this.#recordsOwed >= 1 && performance.now() < deadline) {
      const length = Math.min(BATCH_SIZE, Math.floor(this.#recordsOwed));
      const targets = this.#pickPipelines(length);
      for (const lane of this.lanes) lane.feed(targets, style);
      this.#recordsOwed -= length;
      this.sent += length;
    }
    this.#recordsOwed %= 1;
  }

  step() {
    for (const lane of this.lanes) lane.step();
    this.lastStepMs = this.nowMs;
    this.steps++;
  }

  drop(readerName) {
    for (const lane of this.lanes) lane.drop(readerName);
  }

  dispose() {
    for (const lane of this.lanes) lane.dispose();
  }

  /** The lesser of two draws, so that early pipelines are hot and late ones quiet. */
  #pickPipelines(count) {
    const { below } = this.#random;
    const limit = this.compacting.pipelines.length;
    const targets = [];
    while (targets.length < count) targets.push(Math.min(below(limit), below(limit)));
    return targets;
  }
}
