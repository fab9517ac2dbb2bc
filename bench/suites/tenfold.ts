// At ten times the size, an operation should cost at most twice as much.

import { mapValues } from "../collections.ts";
import { raceSelfTimed } from "../measure.ts";
import type { Cases } from "../results.ts";
import { QUEUE_PROBES } from "../tenfold/queue.ts";
import { SCHEDULER_PROBES } from "../tenfold/scheduler.ts";
import { THREAD_PROBES } from "../tenfold/threads.ts";

const PROBES = { ...QUEUE_PROBES, ...SCHEDULER_PROBES, ...THREAD_PROBES };

export const cases: Cases = mapValues(PROBES, ({ operation, size, prepare }) => async () => {
  const tenfold = 10 * size;
  const tasks = { small: prepare(size, tenfold), large: prepare(tenfold, tenfold) };
  const { small, large } = await raceSelfTimed(tasks, 5);
  return [{ operation, n: size, "ns at n": small, "ns at 10 n": large, growth: large / small }];
});
