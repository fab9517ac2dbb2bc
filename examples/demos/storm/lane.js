// One queue, its scheduler and its copy of the dataflow. The storm runs two.

import { CapacityError } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations } from "activation-queue/threads";
import { STAGES, addPipeline, addSubscription } from "./dataflow.js";

export const DATAFLOW_COUNT = 4;
const READERS = ["chart", "alerts"];

export class Lane {
  /** The latest `CapacityError`, and the activations that a full queue has turned away. */
  capacityError;
  refused = 0;
  ranInLastStep = 0;
  workerDeliveries = 0;
  pipelines = [];

  #scheduler;
  #full = false;
  #dropsOwed = new Set();

  /** Calls `onRun(operatorIndex)` whenever an operator of a pipeline runs. */
  constructor(queue, { operatorCount, onRun = () => {} }) {
    this.queue = queue;
    const scheduler = (this.#scheduler = new Scheduler(queue));

    const pipelinesEach = operatorCount / STAGES.length / DATAFLOW_COUNT;
    for (let index = 0; index < DATAFLOW_COUNT; index++) {
      const dataflow = scheduler.scope();
      for (let count = 0; count < pipelinesEach; count++) {
        const first = this.pipelines.length * STAGES.length;
        this.pipelines.push(addPipeline(dataflow, queue, (stage) => onRun(first + stage)));
        // A new operator is activated. Run it now, in case the queue is too small to hold them all.
        scheduler.flush();
      }
    }

    this.subscription = addSubscription(scheduler, READERS);
    const remote = scheduler.operator(() => this.workerDeliveries++, { name: "worker source" });
    scheduler.flush();
    // That first run came from the operator's creation, not from the worker.
    this.workerDeliveries = 0;
    this.inbox = new SyncActivations(queue);
    this.workerShare = this.inbox.share(remote.path);
  }

  /** Hands one record to each pipeline in `targets`, and wakes its source in the given `style`. */
  feed(targets, style) {
    for (const target of targets) {
      const pipeline = this.pipelines[target];
      pipeline.buffered++;
      // A full queue stays full until the next step, and there is no point in asking it again.
      if (this.#full || !this.#attempt(pipeline.signals[style])) this.refused++;
    }
  }

  /** Drops a reader of the subscription: now, or after the next step if the queue is full. */
  drop(name) {
    if (this.#attempt(() => this.subscription.drop(name))) this.#dropsOwed.delete(name);
    else this.#dropsOwed.add(name);
  }

  step() {
    this.ranInLastStep = this.#scheduler.step();
    this.#full = false;
    for (const name of this.#dropsOwed) this.drop(name);
  }

  dispose() {
    this.inbox.close();
    this.#scheduler.dispose();
    this.queue.dispose();
  }

  /** Returns false if the queue had no room for what `activate` asked. */
  #attempt(activate) {
    try {
      activate();
      return true;
    } catch (error) {
      if (!(error instanceof CapacityError)) throw error;
      this.capacityError = error;
      this.#full = true;
      return false;
    }
  }
}
