// What an activation costs, all told, by how many there are and how many of them differ.

import { keyed } from "../measure.js";
import { raceStorms } from "../storm.js";

export const cases = keyed(
  [10, 100, 1e3, 1e4, 1e5, 1e6],
  (paths) => () =>
    [1e3, 1e4, 1e5, 1e6, 1e7].map((activations) => ({
      paths,
      activations,
      ...raceStorms({ defaults: {} }, activations, paths).defaults,
    })),
);
