// Runs an unforked @tanstack/db-ivm 0.2.0 graph on a Scheduler.
//
// Stock `D2.run()` asks every operator for pending work, pass after pass. Here, sending data on an
// edge activates the operators that read it, and nothing else is visited. Paths follow creation
// order, which is stock's order too, so outputs arrive exactly as they would there.

import { D2 } from "@tanstack/db-ivm";
import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";

/** A drop-in `D2` whose `run()` costs what an update touches, not what the graph holds. */
export class ScheduledGraph extends D2 {
  /** How many times an operator has been visited. */
  visits = 0;

  #queue;
  #scheduler;
  #watched = new WeakSet();
  /** For each reader of an edge, the operators to activate when that edge carries data. */
  #audiences = new WeakMap();
  #finalized = false;

  /** @param queue An `Activations` from either entry, for this graph alone. */
  constructor(queue = new Activations()) {
    super();
    this.#queue = queue;
    this.#scheduler = new Scheduler(queue);
  }

  /** @type {D2["newInput"]} */
  newInput() {
    const input = super.newInput();
    this.#watch(input.writer);
    return input;
  }

  // `inputs` and `output` are protected members of db-ivm's operators: hence the pinned version.
  addOperator(operator) {
    const audiences = operator.inputs.map((reader) => this.#audiences.get(reader));
    if (audiences.includes(undefined)) {
      throw new Error(`addOperator: operator ${operator.id} reads an edge from outside this graph`);
    }
    super.addOperator(operator);
    const visit = () => {
      this.visits++;
      if (operator.hasPendingWork()) operator.run();
    };
    const handle = this.#scheduler.operator(visit, { name: operator.constructor.name });
    for (const audience of audiences) audience.push(handle);
    this.#watch(operator.output);
  }

  finalize() {
    super.finalize();
    this.#finalized = true;
  }

  step() {
    this.#checkFinalized();
    this.#scheduler.step();
  }

  run() {
    this.#checkFinalized();
    this.#scheduler.flush();
  }

  pendingWork() {
    // A new operator is active before it has any input, so the queue alone can only say no.
    return this.#queue.hasPending && super.pendingWork();
  }

  #watch(writer) {
    if (this.#watched.has(writer)) return;
    this.#watched.add(writer);
    const audience = [];
    const { newReader, sendData } = writer;
    writer.newReader = () => {
      const reader = newReader.call(writer);
      this.#audiences.set(reader, audience);
      return reader;
    };
    writer.sendData = (collection) => {
      sendData.call(writer, collection);
      for (const operator of audience) operator.activate();
    };
  }

  #checkFinalized() {
    if (!this.#finalized) throw new Error("Graph not finalized");
  }
}
