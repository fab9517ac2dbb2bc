// The two calls that can meet a million timers at once, against a sort of those timers' deadlines.

import { Activations } from "activation-queue";
import { mapValues } from "../collections.ts";
import { collectGarbage, nsEach, raceSelfTimed } from "../measure.ts";
import { seeded } from "../random.ts";
import { multipleOf, type Cases } from "../results.ts";

const TIMERS = 1_000_000;
const HOUR_MS = 3_600_000;

/** Each call must leave no timer, and `active` paths in the active set. */
const CALLS: Record<string, { call: (queue: Activations) => void; time: number; active: number }> =
  {
    advance: { call: (queue) => queue.advance(), time: HOUR_MS, active: TIMERS },
    cancelTimers: { call: (queue) => queue.cancelTimers([0]), time: 0, active: 0 },
  };

export const cases: Cases = mapValues(CALLS, ({ call, time, active }, load) => async () => {
  const below = seeded(1);
  const deadlines = new Float64Array(TIMERS).map(() => 1 + below(HOUR_MS));

  async function ours(): Promise<number> {
    let now = 0;
    const queue = new Activations({ now: () => now });
    deadlines.forEach((deadline, id) => queue.activateAfter([0, id], deadline));
    await collectGarbage();
    now = time;
    const ns = nsEach(1, () => call(queue));
    const left = queue.stats();
    if (left.timers !== 0 || left.active !== active)
      throw new Error(`${load} left ${JSON.stringify(left)}`);
    queue.dispose();
    return ns;
  }

  function sort(): number {
    const copy = deadlines.slice();
    return nsEach(1, () => copy.sort());
  }

  const times = await raceSelfTimed({ ours, sort }, 3);
  return [{ load, ...multipleOf("ms", times.ours / 1e6, "to sort", times.sort / 1e6) }];
});
