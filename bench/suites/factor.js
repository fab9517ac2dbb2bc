// Time against memory, by growth factor.

import { keyed } from "../measure.js";
import { raceStorms } from "../storm.js";

const FACTORS = [1.25, 1.5, 2, 4, 8, Infinity];

export const cases = keyed([1e3, 1e4, 1e5], (paths) => () => {
  const results = raceStorms(
    keyed(FACTORS, (growthFactor) => ({ growthFactor })),
    2e6,
    paths,
  );
  return FACTORS.map((factor) => ({ paths, factor: String(factor), ...results[factor] }));
});
