// The main entry against what a TypeScript user would write instead.

import { Activations } from "activation-queue";
import { comparisons } from "../peers/compare.ts";
import { PackedQueue } from "../peers/packed.ts";
import { MapQueue, SortQueue } from "../peers/sorted.ts";
import { TrieQueue } from "../peers/trie.ts";
import type { Cases } from "../results.ts";

export const cases: Cases = comparisons(Activations, {
  trie: TrieQueue,
  packed: PackedQueue,
  sort: SortQueue,
  map: MapQueue,
});
