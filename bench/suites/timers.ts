// Operators that timers wake, against a binary heap of deadlines.

import type { Cases } from "../results.ts";
import { comparisons } from "../wakes/compare.ts";

export const cases: Cases = comparisons("timers");
