// Time against memory, by growth factor.

import type { Cases } from "../results.ts";
import { raceStorms } from "../storm.ts";

const storms = [1e3, 1e4, 1e5].flatMap((paths) =>
  [1.25, 1.5, 2, 4, 8, Infinity].map((growthFactor) => ({ paths, activations: 2e6, growthFactor })),
);

export const cases: Cases = {
  // As text, since JSON has no Infinity.
  all: () =>
    raceStorms(storms, 8).map((row) => ({ ...row, growthFactor: String(row.growthFactor) })),
};
