// How much memory do a timer, an operator, a thread handle and a small queue hold, paths aside?

import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { mapValues, range } from "../collections.ts";
import { bytesKeptBy, liveBytes } from "../measure.ts";
import type { Cases } from "../results.ts";

const TIMERS = 50_000;
/** Under churn, every timer is replaced this many times, and memory is read at this interval. */
const CHURN = { generations: 6, timersPerReading: 5000 };

type PathOf = (id: number) => number[];

const TIMER_PATHS: Record<string, PathOf> = {
  "one scope": (id) => [0, id],
  "scopes of 100": (id) => [0, Math.floor(id / 100), id % 100],
  "nothing shared": (id) => [id, 0, 0],
};

/**
 * Sets a timer with a fresh id every millisecond, while the oldest is cancelled or fires. Returns
 * the bytes for a timer when the queue first holds them all, and at the peak after that.
 */
async function weighTimers(pathOf: PathOf, ending: "cancel" | "fire") {
  let time = 0;
  const queue = new Activations({ now: () => time });
  const delay = ending === "fire" ? TIMERS : 2 * TIMERS;
  const readings: number[] = [];
  const before = await liveBytes();
  for (; time < TIMERS * (1 + CHURN.generations); time++) {
    if (ending === "cancel" && time >= TIMERS) queue.cancelTimers(pathOf(time - TIMERS));
    queue.advance();
    queue.activateAfter(pathOf(time), delay);
    if (time + 1 < TIMERS || (time + 1) % CHURN.timersPerReading !== 0) continue;
    if (queue.stats().timers !== TIMERS) throw new Error("the number of timers has drifted");
    readings.push(Math.round(((await liveBytes()) - before) / TIMERS));
  }
  queue.dispose();
  return { filled: readings[0], peak: Math.max(...readings) };
}

const ITEM_COUNT = 50_000;

/** Each builds that many of an item, on or beside a queue that was made earlier. */
const ITEMS: Record<string, (queue: Activations) => unknown> = {
  "An operator, its callback aside"(queue) {
    const scheduler = new Scheduler(queue);
    const idle = (): void => {};
    for (const scope of range(ITEM_COUNT / 100, () => scheduler.scope())) {
      for (let i = 0; i < 100; i++) scope.operator(idle);
    }
    scheduler.flush();
    return scheduler;
  },
  "A shared-memory handle, both ends"(queue) {
    const inbox = new SyncActivations(queue, { transport: "shared-memory" });
    return [inbox, range(ITEM_COUNT, (id) => new SyncActivator(inbox.share([0, id]).handle))];
  },
  "An empty queue": () => range(ITEM_COUNT, () => new Activations()),
  "A queue with one timer": () =>
    range(ITEM_COUNT, () => {
      const queue = new Activations();
      queue.debounce([0], 3_600_000);
      return queue;
    }),
};

export const cases: Cases = {
  ...mapValues(TIMER_PATHS, (pathOf, paths) => async () => {
    const cancelled = await weighTimers(pathOf, "cancel");
    const fired = await weighTimers(pathOf, "fire");
    return [
      {
        paths,
        "first filled": cancelled.filled,
        "peak if cancelled": cancelled.peak,
        "peak if fired": fired.peak,
      },
    ];
  }),
  ...mapValues(ITEMS, (build, item) => async () => {
    // The queue is made first, so that compiling the kernel is not weighed.
    const queue = new Activations();
    const bytes = await bytesKeptBy(() => [queue, build(queue)]);
    return [{ item, "bytes each": Math.round(bytes / ITEM_COUNT) }];
  }),
};
