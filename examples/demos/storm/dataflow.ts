// The storm's operators. Paths are [dataflow, pipeline, operator].

import { AckActivator, ActivateOnDrop, type ActivationQueue } from "activation-queue";
import type { Operator, Scope } from "activation-queue/scheduler";
import { STAGES } from "./shape.ts";

/** The filter lets one record in this many through, so a quiet source may not reach its sink. */
const FILTER_RATIO = 8;

/** The three ways to wake a source. */
export type Style = "paths" | "handles" | "ack";

export interface Pipeline {
  /** The records that wait for its source to run. */
  buffered: number;
  readonly signals: Record<Style, () => void>;
}

export interface Subscription {
  /** "activated" once the last reader is dropped, and "stopped" once the source has then run. */
  readonly state: "asleep" | "activated" | "stopped";
  readonly readersLeft: number;
  /** @throws CapacityError if the queue is full. The token is then still held. */
  drop(readerName: string): void;
}

/** Adds source → filter → reduce → sink to `parent`, and calls `onRun` as each stage runs. */
export function addPipeline(
  parent: Scope,
  queue: ActivationQueue,
  onRun: (stage: number) => void,
): Pipeline {
  const scope = parent.scope();
  const acknowledged = new AckActivator();
  let unfiltered = 0;

  const stage = (name: string, run?: () => void): Operator => {
    const index = STAGES.indexOf(name);
    const callback = () => {
      onRun(index);
      run?.();
    };
    return scope.operator(callback, { name });
  };
  const source = stage("source", () => {
    acknowledged.ack();
    unfiltered += pipeline.buffered;
    pipeline.buffered = 0;
    // Later in path order, so it runs within this step.
    filter.activate();
  });
  const filter = stage("filter", () => {
    if (unfiltered >= FILTER_RATIO) reduce.activate();
    unfiltered %= FILTER_RATIO;
  });
  const reduce = stage("reduce", () => sink.activate());
  const sink = stage("sink");

  acknowledged.register(source);
  const path = [...source.path];
  const pipeline: Pipeline = {
    buffered: 0,
    signals: {
      paths: () => queue.activate(path),
      handles: () => source.activate(),
      ack: () => acknowledged.activate(),
    },
  };
  return pipeline;
}

/** Adds a source that sleeps, and readers that each hold its token. */
export function addSubscription(parent: Scope, readerNames: string[]): Subscription {
  const scope = parent.scope({ name: "subscription" });
  let stopped = false;
  const source = scope.operator(
    () => {
      if (!token.dropped) return;
      stopped = true;
      scope.dispose();
    },
    { name: "source" },
  );
  const token = new ActivateOnDrop("prices", source);
  const readers = new Map(
    readerNames.map((name) => [
      name,
      { operator: scope.operator(() => {}, { name }), hold: token.clone() },
    ]),
  );
  token.dispose();

  return {
    get state() {
      if (stopped) return "stopped";
      return token.dropped ? "activated" : "asleep";
    },
    get readersLeft() {
      return readers.size;
    },
    drop(readerName) {
      const reader = readers.get(readerName);
      reader?.operator.dispose();
      reader?.hold.dispose();
      readers.delete(readerName);
    },
  };
}
