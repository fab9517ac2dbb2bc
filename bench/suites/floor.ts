// Time against memory, by `minThreshold`. It matters only while there are few paths.

import type { Cases } from "../results.ts";
import { raceStorms } from "../storm.ts";

const storms = [10, 1000].flatMap((paths) =>
  [1, 64, 256, 1024, 4096, 16_384].map((minThreshold) => ({
    paths,
    activations: 1e6,
    minThreshold,
  })),
);

export const cases: Cases = { all: () => raceStorms(storms, 7) };
