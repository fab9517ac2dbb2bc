// The pure entry on the loads of the `peers` suite.

import { Activations } from "activation-queue/pure";
import { comparisons } from "../peers/compare.ts";
import { SortQueue } from "../peers/sorted.ts";
import { TrieQueue } from "../peers/trie.ts";
import type { Cases } from "../results.ts";

export const cases: Cases = comparisons(Activations, { trie: TrieQueue, sort: SortQueue });
