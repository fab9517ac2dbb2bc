// The storm's operators. Paths are [dataflow, pipeline, operator].

import { AckActivator, ActivateOnDrop } from "activation-queue";

export const STAGES = ["source", "filter", "reduce", "sink"];

/** The filter lets one record in this many through, so a quiet source may not reach its sink. */
const FILTER_RATIO = 8;

/**
 * Adds source → filter → reduce → sink to `parent`, and calls `onRun(stage)` as each runs. Returns
 * `signals`, the three ways to wake the source, and `buffered`, which counts its waiting records.
 */
export function addPipeline(parent, queue, onRun) {
  const scope = parent.scope();
  const acknowledged = new AckActivator();
  const pipeline = { buffered: 0 };
  let unfiltered = 0;

  const stage = (name, run) => {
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
  pipeline.signals = {
    paths: () => queue.activate(path),
    handles: () => source.activate(),
    ack: () => acknowledged.activate(),
  };
  return pipeline;
}

/**
 * Adds a source that sleeps, and readers that each hold its token. `state` goes from "asleep" to
 * "activated" when the last reader is dropped, and to "stopped" when the source then runs.
 */
export function addSubscription(parent, readerNames) {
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
    /** @throws CapacityError if the queue is full. The token is then still held. */
    drop(name) {
      const { operator, hold } = readers.get(name);
      operator.dispose();
      hold.dispose();
    },
  };
}
