// The memory that a timer, an operator and a small queue hold, outside path storage.

import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { keyed, range } from "../collections.ts";
import { bytesKeptBy } from "../measure.ts";
import type { Cases, Row } from "../results.ts";

const COUNT = 100_000;
const QUEUES = 10_000;
const SCOPE_SIZE = 100;
const HOUR_MS = 3_600_000;
const TIMER_CALLS = ["activateAfter", "activateWithin", "debounce"] as const;

const SHAPES: Record<string, { count: number; pathOf: (id: number) => number[] }> = {
  "one scope": { count: 1_000_000, pathOf: (id) => [0, id] },
  "scopes of 100": {
    count: COUNT,
    pathOf: (id) => [0, Math.floor(id / SCOPE_SIZE), id % SCOPE_SIZE],
  },
  "nothing shared": { count: COUNT, pathOf: (id) => [id, 0, 0] },
};

const idle = (): void => {};

/** The queue is made first, so that compiling the kernel is not weighed. */
async function bytesEach(count: number, build: (queue: Activations) => unknown): Promise<number> {
  const queue = new Activations();
  return Math.round((await bytesKeptBy(() => [queue, build(queue)])) / count);
}

async function weigh(item: string, ...how: Parameters<typeof bytesEach>): Promise<Row[]> {
  return [{ item, "bytes each": await bytesEach(...how) }];
}

export const cases: Cases = {
  ...keyed(TIMER_CALLS, (call) => async () => {
    const row: Row = { "bytes a timer": `\`${call}\`` };
    for (const [shape, { count, pathOf }] of Object.entries(SHAPES)) {
      row[shape] = await bytesEach(count, (queue) => {
        for (let id = 0; id < count; id++) queue[call](pathOf(id), HOUR_MS + id);
      });
    }
    return [row];
  }),

  operator: () =>
    weigh("An operator, its callback aside", COUNT, (queue) => {
      const scheduler = new Scheduler(queue);
      for (const scope of range(COUNT / SCOPE_SIZE, () => scheduler.scope())) {
        for (let i = 0; i < SCOPE_SIZE; i++) scope.operator(idle);
      }
      scheduler.flush();
      return scheduler;
    }),

  "empty-queue": () =>
    weigh("An empty queue", QUEUES, () => range(QUEUES, () => new Activations())),

  "one-timer": () =>
    weigh("A queue with one timer", QUEUES, () =>
      range(QUEUES, () => {
        const queue = new Activations();
        queue.debounce([0], HOUR_MS);
        return queue;
      }),
    ),
};
