// Is the queue a fast way to collect changed ids, and to read them back sorted and distinct?

import { mapValues, range } from "../collections.ts";
import { onBothEntries } from "../entries.ts";
import { LOADS, type Load } from "../ids/loads.ts";
import { RadixList } from "../ids/radix.ts";
import { Bitset, BuiltInSet, Flags, type IdSet } from "../ids/sets.ts";
import { checkAgreement, privateCopy, race } from "../measure.ts";
import { versus, type Cases } from "../results.ts";

const REPLAY = new URL("../ids/replay.ts", import.meta.url);

/** Each makes the set of one table, or nothing if it cannot take ids that have no bound. */
type Peers = Record<string, (load: Load) => IdSet | undefined>;

const UNBOUNDED: Peers = { radix: () => new RadixList(), set: () => new BuiltInSet() };
const BOUNDED: Peers = {
  bitset: ({ bound }) => (bound === undefined ? undefined : new Bitset(bound)),
  flags: ({ bound }) => (bound === undefined ? undefined : new Flags(bound)),
};
const PEERS = { wasm: { ...UNBOUNDED, ...BOUNDED }, pure: UNBOUNDED };

const copyFor = (label: string) => privateCopy<typeof import("../ids/replay.ts")>(REPLAY, label);

export const cases: Cases = onBothEntries<Load>(LOADS, async (name, load, entry) => {
  const peers = PEERS[entry.name];
  const { replayer, onQueue } = await copyFor("ours");
  const tasks: Record<string, () => number> = { ours: replayer(onQueue(new entry.Queue()), load) };
  for (const [label, create] of Object.entries(peers)) {
    const sets = range(load.tables).flatMap(() => create(load) ?? []);
    const { replayer, onSets } = await copyFor(label);
    if (sets.length > 0) tasks[label] = replayer(onSets(sets), load);
  }
  checkAgreement(
    name,
    mapValues(tasks, (task) => task()),
  );
  const times = race(tasks, { events: load.idCount, rounds: 12 });
  return { "ns an id": times.ours, ...versus(Object.keys(peers), times) };
});
