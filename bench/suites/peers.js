// Both entries against what a TypeScript user would write instead.

import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Activations } from "activation-queue";
import { Activations as PureActivations } from "activation-queue/pure";
import { readTrace } from "../../examples/replay/trace.ts";
import { keyed, mapValues, race } from "../measure.js";
import { MapQueue, SortQueue } from "../peers/sorted.js";
import { TrieQueue } from "../peers/trie.js";
import { WORKLOADS } from "../peers/workloads.js";

const TRACES = fileURLToPath(new URL("../../test/traces/", import.meta.url));
const FAST = { wasm: Activations, trie: TrieQueue };
const SLOW = { pure: PureActivations, sort: SortQueue, map: MapQueue };

async function compare(group, name, workload) {
  const repeats = Math.ceil(100_000 / workload.events.length);
  const checksums = new Set();
  const tasks = {};
  for (const [label, Queue] of Object.entries({ ...FAST, ...SLOW })) {
    const replay = (await import(`../peers/replay.js?${label}`)).replayer(Queue, workload);
    checksums.add(replay());
    tasks[label] = () => {
      for (let i = 0; i < repeats; i++) replay();
    };
  }
  if (checksums.size > 1) throw new Error(`${name}: the queues disagree`);

  const events = repeats * workload.events.length;
  const all = race(tasks, { events, rounds: 4 });
  // These two are close, and quick enough to afford more rounds.
  const { wasm, trie } = race(
    mapValues(FAST, (_, label) => tasks[label]),
    { events, rounds: 10 },
  );
  const ratios = keyed(["sort", "map", "pure"], (label) => all[label].ns / all.wasm.ns);
  return [
    {
      group,
      workload: name,
      "wasm ns": wasm.ns,
      spread: wasm.spread,
      trie: trie.ns / wasm.ns,
      ...ratios,
    },
  ];
}

const traces = readdirSync(TRACES).flatMap((file) => /^(.+)\.json\.gz$/.exec(file)?.[1] ?? []);

export const cases = {
  ...mapValues(
    WORKLOADS,
    (create, name) => () => compare(name === "long-paths" ? "long" : "synthetic", name, create()),
  ),
  ...keyed(traces, (name) => () => compare("trace", name, readTrace(`${TRACES}${name}.json.gz`))),
};
