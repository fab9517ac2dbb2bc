import { test } from "vitest";
import { builds } from "../support/builds.ts";
import { runLiveness } from "../support/liveness.ts";
import { sized } from "../support/sizes.ts";

// A failure prints its seed and its operations. `npm run test:fuzz` runs longer.
test.each(builds)(
  "$name: in random programs, nobody sleeps on work, loses an activation or starves",
  async (build) => {
    for (let seed = 0; seed < sized(20, 100); seed++) await runLiveness(build, seed);
  },
);
