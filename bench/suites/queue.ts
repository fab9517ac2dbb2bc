// Is the queue faster than one that I would write myself?

import { onBothEntries } from "../entries.ts";
import { checkAgreement, privateCopy, race } from "../measure.ts";
import { LOADS, type Workload } from "../queue/loads.ts";
import { MapQueue } from "../queue/map.ts";
import { PackedQueue, isPackable } from "../queue/packed.ts";
import { TrieQueue } from "../queue/trie.ts";
import { versus, type Cases } from "../results.ts";

const REPLAY = new URL("../queue/replay.ts", import.meta.url);

const PEERS = {
  wasm: { trie: TrieQueue, packed: PackedQueue, map: MapQueue },
  pure: { trie: TrieQueue },
};

/** A load shorter than this is repeated, so that its time can be measured. */
const MIN_EVENTS = 100_000;

export const cases: Cases = onBothEntries<Workload>(LOADS, async (name, load, entry) => {
  const peers = PEERS[entry.name];
  const repeats = Math.ceil(MIN_EVENTS / load.events.length);
  const digests: Record<string, number> = {};
  const tasks: Record<string, () => void> = {};
  for (const [label, Contender] of Object.entries({ ours: entry.Queue, ...peers })) {
    if (Contender === PackedQueue && !load.paths.every(isPackable)) continue;
    const { replayer } = await privateCopy<typeof import("../queue/replay.ts")>(REPLAY, label);
    const replay = replayer(Contender, load);
    digests[label] = replay();
    tasks[label] = () => {
      for (let i = 0; i < repeats; i++) replay();
    };
  }
  checkAgreement(name, digests);
  const times = race(tasks, { events: repeats * load.events.length, rounds: 12 });
  return { "ns an event": times.ours, ...versus(Object.keys(peers), times) };
});
