// Time against memory, by `minThreshold`. It matters only while there are few paths.

import { keyed } from "../measure.js";
import { raceStorms } from "../storm.js";

const FLOORS = [1, 64, 256, 1024, 4096, 16_384];

export const cases = keyed([10, 1000], (paths) => () => {
  const results = raceStorms(
    keyed(FLOORS, (minThreshold) => ({ minThreshold })),
    1e6,
    paths,
  );
  return FLOORS.map((minThreshold) => ({ paths, minThreshold, ...results[minThreshold] }));
});
