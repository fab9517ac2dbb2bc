// What do ids of 53 or 64 bits cost, as paths of a table and two halves?

import { range } from "../collections.ts";
import { onBothEntries } from "../entries.ts";
import { privateCopy, raceAgreeing } from "../measure.ts";
import { versus, type Cases } from "../results.ts";
import { LOADS, type Load } from "../wide/loads.ts";
import { BigIntSet, NumberSet, WideList } from "../wide/peers.ts";

const REPLAY = new URL("../wide/replay.ts", import.meta.url);

const copyFor = (label: string) => privateCopy<typeof import("../wide/replay.ts")>(REPLAY, label);

export const cases: Cases = onBothEntries<Load>(LOADS, async (name, load, entry) => {
  const peers = { typed: WideList, set: load.fitsNumber ? NumberSet : BigIntSet };
  const ours = await copyFor("ours");
  const tasks: Record<string, () => number> = {
    ours: ours.replayer(ours.onQueue(new entry.Queue()), load),
  };
  for (const [label, Peer] of Object.entries(peers)) {
    const { replayer, onSets } = await copyFor(label);
    tasks[label] = replayer(onSets(range(load.tables, () => new Peer())), load);
  }
  const times = raceAgreeing(name, tasks, load.idCount);
  return { "ns an id": times.ours, ...versus(Object.keys(peers), times) };
});
