import fc from "fast-check";
import { test } from "vitest";
import { builds } from "../support/builds.ts";
import { runProgram } from "../support/machine.ts";
import { programs } from "../support/operations.ts";
import { sized } from "../support/sizes.ts";

// A failure prints its seed and the smallest program that shows it. `npm run test:fuzz` runs longer.
test.each(builds)("$name: random programs over three queues match the model", ({ Activations }) => {
  const property = fc.property(programs(1500), (program) => runProgram(Activations, program));
  fc.assert(property, { seed: 470, numRuns: sized(100, 500) });
});
