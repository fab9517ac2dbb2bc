// What an activation costs, all told, by how many there are and how many of them differ.

import type { Cases } from "../results.ts";
import { raceStorms } from "../storm.ts";

const storms = [10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((paths) =>
  [1e3, 1e4, 1e5, 1e6, 1e7].map((activations) => ({ paths, activations })),
);

export const cases: Cases = { all: () => raceStorms(storms, 6) };
