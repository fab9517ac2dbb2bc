// Eager sources and a slow scheduler, on two queues that take the same activations.

import type { ActivationsOptions } from "activation-queue";
import { createRandom } from "../shared/random.ts";
import { createQueue, type Store } from "../shared/stores.ts";
import type { Style } from "./dataflow.ts";
import { Lane } from "./lane.ts";

/** Far below the library's default, so that the growth factor decides even in a small dataflow. */
const MIN_THRESHOLD = 16;

/** Sources get this share of the time that passes. What they cannot send in it is never sent. */
const FEED_SHARE = 0.7;
const BATCH_SIZE = 1024;

/** What is fixed when the queues and their dataflows are made. */
export interface Setup {
  store: Store;
  operatorCount: number;
  growthFactor: number;
  maxBytes: number;
}

/** What may change from one frame to the next. */
export interface Weather {
  recordsPerSecond: number;
  style: Style;
  stepIntervalMs: number;
}

export class Storm {
  readonly compacting: Lane;
  readonly uncompacted: Lane;
  readonly lanes: Lane[];
  /** The storm's own clock, which stands still while the page is paused. */
  nowMs = 0;
  sinceStepMs = 0;
  steps = 0;
  sent = 0;

  readonly #random = createRandom(470);
  #recordsOwed = 0;
  #weather: Weather;

  constructor({ store, operatorCount, growthFactor, maxBytes }: Setup, weather: Weather) {
    this.#weather = weather;
    const lane = (options: ActivationsOptions) =>
      new Lane(createQueue(store, options), operatorCount);
    this.compacting = lane({ growthFactor, minThreshold: MIN_THRESHOLD });
    this.uncompacted = lane({ growthFactor: Infinity, maxBytes });
    this.lanes = [this.compacting, this.uncompacted];
  }

  /** How much of the step interval has passed, from 0 to 1. */
  get stepProgress(): number {
    return Math.min(1, this.sinceStepMs / this.#weather.stepIntervalMs);
  }

  setWeather(weather: Weather): void {
    this.#weather = weather;
    const { pipelines, pressure, mostPending } = this.uncompacted;
    const records = (weather.recordsPerSecond * weather.stepIntervalMs) / 1000;
    const entries = weather.style === "paths" ? records : Math.min(records, pipelines.length);
    pressure.review(entries <= mostPending);
  }

  /**
   * Lets `ms` pass, in which the sources send and the scheduler takes the steps that fall due.
   * Sending always follows such a step, so the queues are never left looking idle.
   */
  blow(ms: number): void {
    const { recordsPerSecond, style, stepIntervalMs } = this.#weather;
    for (let leftMs = ms; leftMs > 0;) {
      if (this.sinceStepMs >= stepIntervalMs) this.step();
      const spanMs = Math.min(leftMs, stepIntervalMs - this.sinceStepMs);
      this.#send((recordsPerSecond * spanMs) / 1000, style, FEED_SHARE * spanMs);
      leftMs -= spanMs;
      this.nowMs += spanMs;
      this.sinceStepMs += spanMs;
    }
  }

  step(): void {
    for (const lane of this.lanes) lane.step();
    this.sinceStepMs = 0;
    this.steps++;
  }

  drop(readerName: string): void {
    for (const lane of this.lanes) lane.drop(readerName);
  }

  #send(records: number, style: Style, budgetMs: number): void {
    this.#recordsOwed += records;
    const deadline = performance.now() + budgetMs;
    while (this.#recordsOwed >= 1) {
      const length = Math.min(BATCH_SIZE, Math.floor(this.#recordsOwed));
      const targets = this.#pickPipelines(length);
      for (const lane of this.lanes) lane.feed(targets, style);
      this.#recordsOwed -= length;
      this.sent += length;
      if (performance.now() > deadline) break;
    }
    this.#recordsOwed %= 1;
  }

  /** The lesser of two draws, so that early pipelines are hot and late ones quiet. */
  #pickPipelines(count: number): number[] {
    const { below } = this.#random;
    const limit = this.compacting.pipelines.length;
    const targets: number[] = [];
    while (targets.length < count) targets.push(Math.min(below(limit), below(limit)));
    return targets;
  }
}
