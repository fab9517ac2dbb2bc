// Races `Scheduler` against its peers on one load.

import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { mapValues } from "../collections.ts";
import { checkAgreement, privateCopy, race } from "../measure.ts";
import type { Load, Prepared } from "./loads.ts";
import { HeapScheduler, PollingScheduler, type Runtime } from "./peers.ts";

type Loads = typeof import("./loads.ts");

const LOADS = new URL("loads.ts", import.meta.url);

const RUNTIMES = {
  ours: (): Runtime => new Scheduler(new Activations()),
  heap: (): Runtime => new HeapScheduler(),
  poll: (): Runtime => new PollingScheduler(),
};

/** A round of polling takes only as many steps as stay within this many looks at an operator. */
const MAX_LOOKS = 1e7;

/** Nanoseconds for each run of an operator, by contender. */
export async function timeSchedulers(
  name: string,
  choose: (loads: Loads) => Load,
  peers: ("heap" | "poll")[],
): Promise<Record<string, number>> {
  const loads: Record<string, Prepared> = {};
  const digests: Record<string, number> = {};
  const stepsOfPoll = ({ steps, operators }: Prepared): number =>
    Math.min(steps, MAX_LOOKS / operators);
  for (const label of ["ours" as const, ...peers]) {
    const copy = await privateCopy<Loads>(LOADS, label);
    // An earlier load in this process may have left a digest.
    copy.takeDigest();
    const load = (loads[label] = choose(copy)(RUNTIMES[label]()));
    load.run(stepsOfPoll(load));
    digests[label] = copy.takeDigest();
  }
  checkAgreement(name, digests);

  const runs: Record<string, number> = {};
  const tasks = mapValues(loads, (load, label) => () => {
    runs[label] = load.run(label === "poll" ? stepsOfPoll(load) : load.steps);
  });
  return mapValues(race(tasks, { events: 1, rounds: 12 }), (ns, label) => ns / runs[label]);
}
