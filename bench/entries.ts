// Runs a suite's loads on both entries. The entries share the code of their facade, so a process
// that timed both would slow each, and every pair of an entry and a load is a case of its own.

import { Activations, type ActivationQueue, type ActivationsOptions } from "activation-queue";
import { Activations as PureActivations } from "activation-queue/pure";
import type { Cases, Row } from "./results.ts";

interface Entry {
  name: "wasm" | "pure";
  Queue: new (options?: ActivationsOptions) => ActivationQueue;
}

const ENTRIES: Entry[] = [
  { name: "wasm", Queue: Activations },
  { name: "pure", Queue: PureActivations },
];

/** `groups` holds the functions that make the loads, by group and then by name. */
export function onBothEntries<Load>(
  groups: Record<string, Record<string, () => Load>>,
  compare: (name: string, load: Load, entry: Entry, group: string) => Promise<Row>,
): Cases {
  const cases: Cases = {};
  for (const entry of ENTRIES) {
    for (const [group, loads] of Object.entries(groups)) {
      for (const [load, create] of Object.entries(loads)) {
        cases[`${entry.name}/${load}`] = async () => [
          { entry: entry.name, group, load, ...(await compare(load, create(), entry, group)) },
        ];
      }
    }
  }
  return cases;
}
