// One queue, its scheduler and its copy of the dataflow. The storm runs two.

import { CapacityError, type ActivationQueue } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, type SharedHandle } from "activation-queue/threads";
import { addPipeline, addSubscription } from "./dataflow.ts";
import type { Pipeline, Style, Subscription } from "./dataflow.ts";
import { Gauge } from "./gauge.ts";
import { Pressure } from "./pressure.ts";
import { DATAFLOW_COUNT, STAGES } from "./shape.ts";

const READERS = ["chart", "alerts"];

export class Lane {
  readonly queue: ActivationQueue;
  readonly gauge: Gauge;
  /** Only of use for a queue that compacts for no other reason than its cap. */
  readonly pressure = new Pressure();
  readonly pipelines: Pipeline[] = [];
  readonly subscription: Subscription;
  readonly inbox: SyncActivations;
  readonly workerShare: SharedHandle;
  /** The pipelines' operators that ran in the last step, numbered in path order. */
  readonly justRan = new Set<number>();
  workerDeliveries = 0;
  /** The activations that a full queue has turned away. */
  refused = 0;
  lastError: CapacityError | undefined;
  /** The most entries that the queue has held. Once it has met its cap, no more than this fit. */
  mostPending = 0;

  readonly #scheduler: Scheduler;
  readonly #dropsOwed = new Set<string>();
  /** Whether the queue has thrown since the last step. */
  #isFull = false;
  #compactions: number;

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
    this.#compactions = stats.compactions;
  }

  /** Hands one record to each pipeline in `targets`, and wakes its source in the given `style`. */
  feed(targets: number[], style: Style): void {
    for (const target of targets) {
      const pipeline = this.pipelines[target];
      pipeline.buffered++;
      // A full queue stays full until the next step, and there is no point in asking it again.
      if (this.#isFull || !this.#attempt(pipeline.signals[style])) this.refused++;
    }
  }

  /** Drops a reader of the subscription: now, or after the next step if the queue is full. */
  drop(name: string): void {
    if (this.#attempt(() => this.subscription.drop(name))) this.#dropsOwed.delete(name);
    else this.#dropsOwed.add(name);
  }

  step(): void {
    this.justRan.clear();
    this.#scheduler.step();
    this.#measure();
    this.pressure.endInterval();
    this.#isFull = false;
    for (const name of this.#dropsOwed) this.drop(name);
  }

  /** Returns false if the queue had no room for what `activate` asked. */
  #attempt(activate: () => void): boolean {
    try {
      activate();
      return true;
    } catch (error) {
      if (!(error instanceof CapacityError)) throw error;
      this.lastError = error;
      this.#isFull = true;
      this.pressure.raise("full");
      return false;
    } finally {
      this.#measure();
    }
  }

  #measure(): void {
    const stats = this.queue.stats();
    this.gauge.record(stats);
    this.mostPending = Math.max(this.mostPending, stats.pending);
    if (stats.compactions > this.#compactions) this.pressure.raise("squeezed");
    this.#compactions = stats.compactions;
  }
}
