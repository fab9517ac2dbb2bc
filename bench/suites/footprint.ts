// The memory that a timer and an operator hold, outside the queue's path storage.

import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { keyed, range } from "../collections.ts";
import { bytesKeptBy } from "../measure.ts";
import type { Cases, Row } from "../results.ts";

const COUNT = 100_000;
const SCOPE_SIZE = 100;
const TIMER_CALLS = ["activateAfter", "activateWithin", "debounce"] as const;

const SHAPES: Record<string, (id: number) => number[]> = {
  "in shared scopes": (id) => [0, Math.floor(id / SCOPE_SIZE), id % SCOPE_SIZE],
  "on paths that share nothing": (id) => [id, 0, 0],
};

const idle = (): void => {};

async function weigh(item: string, build: (queue: Activations) => unknown): Promise<Row> {
  const queue = new Activations();
  return { item, "bytes each": (await bytesKeptBy(() => [queue, build(queue)])) / COUNT };
}

export const cases: Cases = {
  ...keyed(TIMER_CALLS, (call) => async () => {
    const rows: Row[] = [];
    for (const [shape, pathOf] of Object.entries(SHAPES)) {
      const row = await weigh(`\`${call}\` timer, ${shape}`, (queue) => {
        for (let id = 0; id < COUNT; id++) queue[call](pathOf(id), 3_600_000 + id);
      });
      rows.push(row);
    }
    return rows;
  }),

  operator: async () => [
    await weigh("operator, its callback aside", (queue) => {
      const scheduler = new Scheduler(queue);
      for (const scope of range(COUNT / SCOPE_SIZE, () => scheduler.scope())) {
        for (let i = 0; i < SCOPE_SIZE; i++) scope.operator(idle);
      }
      scheduler.flush();
      return scheduler;
    }),
  ],
};
