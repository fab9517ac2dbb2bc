// `Scheduler` against a binary heap, and against a loop over dirty flags.

import { mapValues } from "../collections.ts";
import { versus, type Cases } from "../results.ts";
import { timeSchedulers } from "../scheduler/compare.ts";
import { LOADS } from "../scheduler/loads.ts";

const PEERS: ("heap" | "poll")[] = ["heap", "poll"];

export const cases: Cases = mapValues(LOADS, (_, load) => async () => {
  const times = await timeSchedulers(load, (copy) => copy.LOADS[load], PEERS);
  return [{ load, "ns a run": times.ours, ...versus(PEERS, times) }];
});
