// Is the queue a fast way to collect changed ids, and to read them back sorted and distinct?

import { range } from "../collections.ts";
import { onBothEntries } from "../entries.ts";
import { LOADS, type Load } from "../ids/loads.ts";
import { RadixList } from "../ids/radix.ts";
import { Roaring, SortingRoaring } from "../ids/roaring.ts";
import { Bitset, BuiltInSet, Flags, type IdSet } from "../ids/sets.ts";
import { privateCopy, raceAgreeing } from "../measure.ts";
import { versus, type Cases } from "../results.ts";

const REPLAY = new URL("../ids/replay.ts", import.meta.url);

/** Each makes the set of one table, or nothing if it cannot take ids that have no bound. */
type Peers = Record<string, (load: Load) => IdSet | undefined>;

const UNBOUNDED: Peers = { radix: () => new RadixList(), set: () => new BuiltInSet() };
const BOUNDED: Peers = {
  bitset: ({ bound }) => (bound === undefined ? undefined : new Bitset(bound)),
  flags: ({ bound }) => (bound === undefined ? undefined : new Flags(bound)),
};
const PUBLISHED: Peers = {
  roaring: () => new Roaring(),
  sortingRoaring: () => new SortingRoaring(),
};
const PEERS = { wasm: { ...UNBOUNDED, ...BOUNDED }, pure: UNBOUNDED };

const copyFor = (label: string) => privateCopy<typeof import("../ids/replay.ts")>(REPLAY, label);

export const cases: Cases = onBothEntries<Load>(LOADS, async (name, load, entry, group) => {
  // roaring-wasm would take minutes over the feeds.
  const isPublishedRaced = entry.name === "wasm" && group !== "feeds";
  const peers = { ...PEERS[entry.name], ...(isPublishedRaced && PUBLISHED) };
  const { replayer, onQueue } = await copyFor("ours");
  const tasks: Record<string, () => number> = {
    ours: replayer(onQueue(new entry.Queue(), load), load),
  };
  for (const [label, create] of Object.entries(peers)) {
    const sets = range(load.tables).flatMap(() => create(load) ?? []);
    const { replayer, onSets } = await copyFor(label);
    if (sets.length > 0) tasks[label] = replayer(onSets(sets), load);
  }
  const times = raceAgreeing(name, tasks, load.idCount);
  const { sortingRoaring, ...shown } = times;
  if ("roaring" in times) shown.roaring = Math.min(times.roaring, sortingRoaring);
  const arrays = load.singly ? "none" : load.plain ? "plain" : "typed";
  const columns = Object.keys(peers).filter((peer) => peer !== "sortingRoaring");
  return { arrays, "ns an id": times.ours, ...versus(columns, shown) };
});
