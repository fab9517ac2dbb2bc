// What does an activation cost, compaction included, and what do the two options change?

import { raceStorms, type Storm } from "../amortized/storm.ts";
import type { Cases } from "../results.ts";

function sizes(pathCounts: number[], activationCounts: number[]): Storm[] {
  return pathCounts.flatMap((paths) =>
    activationCounts.map((activations) => ({ paths, activations })),
  );
}

const ALL_SIZES = sizes([10, 1e3, 1e5, 1e6], [1e3, 1e4, 1e5, 1e6, 1e7]);
/** Wide and long paths are slower, so they take fewer and shorter storms. */
const FEW_SIZES = sizes([1e3, 1e6], [1e3, 1e4, 1e5, 1e6]);

const FACTORS = [1.25, 1.5, 2, 4, 8, Infinity].map((growthFactor) => ({
  paths: 10_000,
  activations: 2e6,
  growthFactor,
}));

/** `minThreshold` matters only while there are few paths. */
const THRESHOLDS = [1, 64, 256, 1024, 4096, 16_384].map((minThreshold) => ({
  paths: 10,
  activations: 1e6,
  minThreshold,
}));

export const cases: Cases = {
  small: () => raceStorms("short", "small", ALL_SIZES),
  hashed: () => raceStorms("short", "hashed", ALL_SIZES),
  wide: () => raceStorms("large", "wide", FEW_SIZES),
  long: () => raceStorms("large", "long", FEW_SIZES),
  growthFactor: () => raceStorms("growthFactor", "small", FACTORS),
  minThreshold: () => raceStorms("minThreshold", "small", THRESHOLDS),
};
