// What do timers, keys, ranks, raw paths and thread handles cost, against hand-written heaps?

import { privateCopy } from "../measure.ts";
import { versus, type Cases } from "../results.ts";
import { compare } from "../scheduler/compare.ts";
import { ourRuntime as ours } from "../scheduler/ours.ts";
import type { WakeRuntime } from "../scheduler/runtime.ts";
import { WakeHeapScheduler } from "../scheduler/wake-heap.ts";
import { WAKE_LOADS } from "../scheduler/wake-loads.ts";

const LOADS = new URL("../scheduler/wake-loads.ts", import.meta.url);
const copyFor = (label: string) =>
  privateCopy<typeof import("../scheduler/wake-loads.ts")>(LOADS, label);

const heap = (): WakeRuntime => new WakeHeapScheduler();

export const cases: Cases = {};

for (const [group, loads] of Object.entries(WAKE_LOADS)) {
  for (const load of Object.keys(loads)) {
    cases[`${group}/${load}`] = async () => {
      const loadFor = async (label: string) => (await copyFor(label)).WAKE_LOADS[group][load];
      const times = await compare(load, { ours, heap }, loadFor);
      return [{ group, load, "ns an event": times.ours, ...versus(["heap"], times) }];
    };
  }
}
