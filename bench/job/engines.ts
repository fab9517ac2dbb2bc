// Two ways to run the stream job.

import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { KeyQueue } from "../wakes/key-queue.ts";
import { LazyHeap } from "../wakes/lazy-heap.ts";
import type { TimedKeys } from "../wakes/runtime.ts";
import type { Engine } from "./stream.ts";

/** A source, and two later operators that each hold a queue: one on each clock. */
const ours: Engine = ({ clock, watermark, ingest, raiseAlarm, closeWindow }) => {
  const queue = new Activations({ now: () => clock.time });
  const scheduler = new Scheduler(queue);
  const source = scheduler.operator(() => {
    if (ingest(alarms, windows)) closer.activate();
  });
  const alarms = new KeyQueue(scheduler, clock, raiseAlarm);
  const open = new Activations({ now: () => watermark.time });
  const windows: TimedKeys = { debounce: (device, ticks) => open.debounce([device], ticks) };
  const closer = scheduler.operator(() => {
    open.advance();
    open.forExtensions([], closeWindow);
  });
  return {
    step() {
      source.activate();
      scheduler.step();
    },
    dispose() {
      for (const part of [scheduler, open, queue]) part.dispose();
    },
  };
};

/** A lazy heap on each clock, and no scheduler at all. */
const heap: Engine = ({ devices, clock, watermark, ingest, raiseAlarm, closeWindow }) => {
  const alarms = new LazyHeap(clock, raiseAlarm, devices);
  const windows = new LazyHeap(watermark, closeWindow, devices);
  return {
    step() {
      const hasMoved = ingest(alarms, windows);
      alarms.collect();
      if (hasMoved) windows.collect();
    },
  };
};

export const ENGINES = { ours, heap };
