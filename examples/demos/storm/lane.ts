// One queue, its scheduler and its copy of the dataflow. The storm runs two.

import { CapacityError, type ActivationQueue } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, type SharedHandle } from "activation-queue/threads";
import { STAGES, addPipeline, addSubscription } from "./dataflow.ts";
import type { Pipeline, Style, Subscription } from "./dataflow.ts";
import { Gauge } from "./gauge.ts";

export const DATAFLOW_COUNT = 4;
const READERS = ["chart", "alerts"];

export class Lane {
  readonly queue: ActivationQueue;
  readonly gauge: Gauge;
  readonly pipelines: Pipeline[] = [];
  readonly subscription: Subscription;
  readonly inbox: SyncActivations;
  readonly workerShare: SharedHandle;
  /** The pipelines' operators that ran in the last step, numbered in path order. */
  readonly justRan = new Set<number>();
  ranInLastStep = 0;
  workerDeliveries = 0;
  /** The activations that a full queue has turned away. */
  refused = 0;

  readonly #scheduler: Scheduler;
  readonly #dropsOwed = new Set<string>();
  /** What the queue threw since the last step, and between that step and the one before. */
  #errorNow: CapacityError | undefined;
  #errorBefore: CapacityError | undefined;
  /** The queue's count of compactions at the last step, and at the one before. */
  #compactionsAtSteps: [last: number, before: number];

  constructor(queue: ActivationQueue, operatorCount: number) {
    this.queue = queue;
    const scheduler = (this.#scheduler = new Scheduler(queue));

    const pipelinesEach = operatorCount / STAGES.length / DATAFLOW_COUNT;
    for (let index = 0; index < DATAFLOW_COUNT; index++) {
      const dataflow = scheduler.scope();
      for (let count = 0; count < pipelinesEach; count++) {
        const first = this.pipelines.length * STAGES.length;
        const onRun = (stage: number) => this.justRan.add(first + stage);
        this.pipelines.push(addPipeline(dataflow, queue, onRun));
        // A new operator is activated. Run it now, in case the queue is too small to hold them all.
        scheduler.flush();
      }
    }

    this.subscription = addSubscription(scheduler, READERS);
    const remote = scheduler.operator(() => this.workerDeliveries++, { name: "worker source" });
    scheduler.flush();
    // Those first runs came from creating the operators, not from any source.
    this.workerDeliveries = 0;
    this.justRan.clear();

    this.inbox = new SyncActivations(queue);
    this.workerShare = this.inbox.share(remote.path);
    const stats = queue.stats();
    this.gauge = new Gauge(stats);
    this.#compactionsAtSteps = [stats.compactions, stats.compactions];
  }

  // A step empties the queue, so these two look back over one whole interval as well. Otherwise a
  // queue that is short of room before every step would seem to recover at each.

  /** What the queue threw, if it has been out of room lately. */
  get recentError(): CapacityError | undefined {
    return this.#errorNow ?? this.#errorBefore;
  }

  get compactedRecently(): boolean {
    return this.queue.stats().compactions > this.#compactionsAtSteps[1];
  }

  /** Hands one record to each pipeline in `targets`, and wakes its source in the given `style`. */
  feed(targets: number[], style: Style): void {
    for (const target of targets) {
      const pipeline = this.pipelines[target];
      pipeline.buffered++;
      // A full queue stays full until the next step, and there is no point in asking it again.
      if (this.#errorNow || !this.#attempt(pipeline.signals[style])) this.refused++;
    }
  }

  /** Drops a reader of the subscription: now, or after the next step if the queue is full. */
  drop(name: string): void {
    if (this.#attempt(() => this.subscription.drop(name))) this.#dropsOwed.delete(name);
    else this.#dropsOwed.add(name);
  }

  step(): void {
    this.justRan.clear();
    this.ranInLastStep = this.#scheduler.step();
    const stats = this.queue.stats();
    this.gauge.record(stats);
    this.#compactionsAtSteps = [stats.compactions, this.#compactionsAtSteps[0]];
    this.#errorBefore = this.#errorNow;
    this.#errorNow = undefined;
    for (const name of this.#dropsOwed) this.drop(name);
  }

  dispose(): void {
    this.inbox.close();
    this.#scheduler.dispose();
    this.queue.dispose();
  }

  /** Returns false if the queue had no room for what `activate` asked. */
  #attempt(activate: () => void): boolean {
    try {
      activate();
      return true;
    } catch (error) {
      if (!(error instanceof CapacityError)) throw error;
      this.#errorNow = error;
      return false;
    } finally {
      this.gauge.record(this.queue.stats());
    }
  }
}
