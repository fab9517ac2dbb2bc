// Races the scheduler against the `heap` peer, on one family of the loads in loads.ts.

import { mapValues } from "../collections.ts";
import { checkAgreement, nsSince, privateCopy, raceSelfTimed, type SelfTimed } from "../measure.ts";
import { versus, type Cases, type Row } from "../results.ts";
import { LOADS } from "./loads.ts";
import { ourRuntime } from "./ours.ts";
import { HeapRuntime } from "./peer.ts";
import type { Runtime } from "./runtime.ts";

type Loads = typeof import("./loads.ts");
type Family = keyof typeof LOADS;

const RUNTIMES = { ours: ourRuntime, heap: (): Runtime => new HeapRuntime() };

/** A round starts from the timers that the last one left, so every contender takes them all. */
const ROUNDS = 12;

async function compare(family: Family, load: string): Promise<Row[]> {
  const copies: Record<string, Loads> = {};
  const tasks: Record<string, SelfTimed> = {};
  for (const [label, create] of Object.entries(RUNTIMES)) {
    copies[label] = await privateCopy<Loads>(new URL("loads.ts", import.meta.url), label);
    const round = copies[label].LOADS[family][load](create());
    // The first round has few timers due, and so is not like the others.
    round();
    tasks[label] = () => {
      const start = performance.now();
      const events = round();
      return nsSince(start) / events;
    };
  }
  const times = await raceSelfTimed(tasks, ROUNDS);
  checkAgreement(
    load,
    mapValues(copies, (copy) => copy.digest()),
  );
  return [{ load, "ns an event": times.ours, ...versus(["heap"], times) }];
}

export function comparisons(family: Family): Cases {
  return mapValues(LOADS[family], (_, load) => () => compare(family, load));
}
