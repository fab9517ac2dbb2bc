// Is `Scheduler` faster than a binary heap, and when is a loop over dirty flags enough?

import { mapValues } from "../collections.ts";
import { privateCopy } from "../measure.ts";
import { versus, type Cases } from "../results.ts";
import { compare } from "../scheduler/compare.ts";
import { GRAPH_LOADS } from "../scheduler/graph-loads.ts";
import { HeapScheduler } from "../scheduler/heap.ts";
import { ourRuntime as ours } from "../scheduler/ours.ts";
import { PollingScheduler } from "../scheduler/poll.ts";
import type { Runtime } from "../scheduler/runtime.ts";

const LOADS = new URL("../scheduler/graph-loads.ts", import.meta.url);
const copyFor = (label: string) =>
  privateCopy<typeof import("../scheduler/graph-loads.ts")>(LOADS, label);

const heap = (): Runtime => new HeapScheduler();
const poll = (): Runtime => new PollingScheduler();

export const cases: Cases = mapValues(GRAPH_LOADS, (_, load) => async () => {
  const loadFor = async (label: string) => (await copyFor(label)).GRAPH_LOADS[load];
  const times = await compare(load, { ours, heap, poll }, loadFor);
  return [{ group: "graphs", load, "ns an event": times.ours, ...versus(["heap", "poll"], times) }];
});

for (const operators of [10, 100, 1000, 10_000]) {
  for (let active = 1; active <= operators; active *= 10) {
    const load = `${active}-of-${operators}`;
    cases[load] = async () => {
      const loadFor = async (label: string) => (await copyFor(label)).spread(operators, active);
      const times = await compare(load, { ours, poll }, loadFor);
      return [{ group: "polling", operators, active, ...versus(["poll"], times) }];
    };
  }
}
