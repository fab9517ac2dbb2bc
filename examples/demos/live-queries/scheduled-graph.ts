// Runs an unforked @tanstack/db-ivm 0.2.0 graph on a Scheduler.
//
// Stock `D2.run()` asks every operator for pending work, pass after pass. Here, sending data on an
// edge activates the operators that read it, and nothing else is visited. Paths follow creation
// order, which is stock's order too, so outputs arrive exactly as they would there.
//
// `pendingWork()` is stock's own. The queue could not answer it: a new operator is active before it
// has any input, and one that is to run later in the current step is not pending in the queue.

import { D2 } from "@tanstack/db-ivm";
import type {
  IDifferenceStreamReader,
  IDifferenceStreamWriter,
  RootStreamBuilder,
} from "@tanstack/db-ivm";
import { Activations, type ActivationQueue } from "activation-queue";
import { Scheduler, type Operator } from "activation-queue/scheduler";

/** An operator of db-ivm, which does not export the class. */
export type GraphOperator = Parameters<D2["addOperator"]>[0];

/** A drop-in `D2` whose `run()` costs what an update touches, not what the graph holds. */
export class ScheduledGraph extends D2 {
  /** How many times an operator has been visited. */
  visits = 0;

  readonly #scheduler: Scheduler;
  readonly #watched = new WeakSet<object>();
  /** For each reader of an edge, the operators to activate when that edge carries data. */
  readonly #audiences = new WeakMap<IDifferenceStreamReader<unknown>, Operator[]>();
  #finalized = false;
  /** Whether an operator has thrown in the current `run()` or `step()`. */
  #failed = false;

  /** @param queue An `Activations` from either entry, for this graph alone. */
  constructor(queue: ActivationQueue = new Activations()) {
    super();
    this.#scheduler = new Scheduler(queue);
  }

  override newInput<T>(): RootStreamBuilder<T> {
    const input = super.newInput<T>();
    this.#watch(input.writer);
    return input;
  }

  // `inputs` and `output` are protected members of db-ivm's operators: hence the brackets, and the
  // pinned version.
  override addOperator(operator: GraphOperator): void {
    const audiences = operator["inputs"].map((reader) => {
      const audience = this.#audiences.get(reader);
      if (audience) return audience;
      throw new Error(`addOperator: operator ${operator.id} reads an edge from outside this graph`);
    });
    super.addOperator(operator);
    const handle = this.#scheduler.operator((self) => this.#visit(operator, self), {
      name: operator.constructor.name,
    });
    for (const audience of audiences) audience.push(handle);
    this.#watch(operator["output"]);
  }

  override finalize(): void {
    super.finalize();
    this.#finalized = true;
  }

  override step(): void {
    this.#begin();
    this.#scheduler.step();
  }

  override run(): void {
    this.#begin();
    this.#scheduler.flush();
  }

  #begin(): void {
    if (!this.#finalized) throw new Error("Graph not finalized");
    this.#failed = false;
  }

  #visit(operator: GraphOperator, handle: Operator): void {
    this.visits++;
    try {
      // Stock stops at the first throw, so the rest of such a step leaves its input alone.
      if (!this.#failed && operator.hasPendingWork()) operator.run();
    } catch (error) {
      this.#failed = true;
      throw error;
    } finally {
      // Work that is left waits for the next step, as it would for stock's next pass.
      if (operator.hasPendingWork()) handle.activate();
    }
  }

  #watch<T>(writer: IDifferenceStreamWriter<T>): void {
    if (this.#watched.has(writer)) return;
    this.#watched.add(writer);
    const audience: Operator[] = [];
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
}
