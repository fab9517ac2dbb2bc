// npm run test:fuzz [-- minutes [first seed]]
// The two model tests, for longer and with larger bursts. Every queue shares the debug kernel's one heap.

import fc from "fast-check";
import { builds } from "../support/builds.ts";
import { runLiveness } from "../support/liveness.ts";
import { runProgram } from "../support/machine.ts";
import { programs } from "../support/operations.ts";

const RUNS_PER_SEED = 100;
const MAX_BURSTS = [200, 2_000, 20_000];

const [minutes = 10, firstSeed = 1] = process.argv.slice(2).map(Number);
if (!(minutes > 0) || !Number.isInteger(firstSeed)) {
  console.error("usage: npm run test:fuzz [-- minutes [first seed]]");
  process.exit(1);
}

const [pure, debug] = ["pure", "debug"].map((name) => builds.find((build) => build.name === name));
const { Activations } = debug;
let seed = firstSeed;
for (const end = performance.now() + minutes * 60_000; performance.now() < end; seed++) {
  const maxBurst = MAX_BURSTS.at(seed % MAX_BURSTS.length);
  const property = fc.property(programs(maxBurst), (program) => runProgram(Activations, program));
  fc.assert(property, { seed, numRuns: RUNS_PER_SEED });
  for (let run = 0; run < RUNS_PER_SEED; run++) {
    await runLiveness(run % 4 === 0 ? pure : debug, seed * RUNS_PER_SEED + run);
  }
  if (seed % 25 === 0) console.log(`seed ${seed}`);
}
console.log(
  `${(seed - firstSeed) * RUNS_PER_SEED} programs match each model (seeds ${firstSeed} to ${seed - 1})`,
);
