// A queue inside an operator, against a `Set` of keys and a heap of their deadlines.

import type { Cases } from "../results.ts";
import { comparisons } from "../wakes/compare.ts";

export const cases: Cases = comparisons("keys");
