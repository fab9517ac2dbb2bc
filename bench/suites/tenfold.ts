// Does any operation slow down as its collection grows? This is a check for contributors, and the
// manual does not show its table.

import { mapValues } from "../collections.ts";
import { raceSelfTimed } from "../measure.ts";
import type { Cases } from "../results.ts";
import { QUEUE_PROBES } from "../tenfold/queue.ts";
import { SCHEDULER_PROBES } from "../tenfold/scheduler.ts";
import { THREAD_PROBES } from "../tenfold/threads.ts";

/** At ten times the size, an operation should cost at most this many times as much. */
const MAX_GROWTH = 2;

const PROBES = { ...QUEUE_PROBES, ...SCHEDULER_PROBES, ...THREAD_PROBES };

export const cases: Cases = mapValues(PROBES, ({ operation, size, prepare }) => async () => {
  const tenfold = 10 * size;
  const tasks = { small: prepare(size, tenfold), large: prepare(tenfold, tenfold) };
  const { small, large } = await raceSelfTimed(tasks, 5);
  const growth = large / small;
  const verdict = growth <= MAX_GROWTH ? "ok" : "TOO STEEP";
  return [{ operation, n: size, "ns at n": small, "ns at 10 n": large, growth, verdict }];
});
