// Operators that are woken by path or through a thread handle, against a look-up and a bitset.

import type { Cases } from "../results.ts";
import { comparisons } from "../wakes/compare.ts";

export const cases: Cases = comparisons("paths");
