// Operators that only their ranks put in order, against a binary heap.

import type { Cases } from "../results.ts";
import { comparisons } from "../wakes/compare.ts";

export const cases: Cases = comparisons("ranks");
