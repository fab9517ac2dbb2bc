// An engine that holds operator numbers in a typed array hands over a batch at each step, and reads
// back the distinct ones in order.

import type { Contender } from "../bulk/contenders.ts";
import { mapValues, range } from "../collections.ts";
import { checkAgreement, privateCopy, race } from "../measure.ts";
import { seeded } from "../random.ts";
import { versus, type Cases } from "../results.ts";

const CONTENDERS = new URL("../bulk/contenders.ts", import.meta.url);
const PEERS: Contender[] = ["typed", "flags", "loop"];
/** Numbers this large are hashes, and nobody keeps a flag for each. */
const ANY_NUMBER = 2 ** 32;

/** Each step has `size` numbers below `bound`: drawn evenly, or counting up. */
const LOADS: Record<string, { steps: number; size: number; bound: number; inOrder?: true }> = {
  "64-of-100k": { steps: 2000, size: 64, bound: 1e5 },
  "10k-of-1m": { steps: 20, size: 1e4, bound: 1e6 },
  "100k-of-10k": { steps: 4, size: 1e5, bound: 1e4 },
  "1m-of-1m": { steps: 1, size: 1e6, bound: 1e6 },
  "100k-in-order": { steps: 4, size: 1e5, bound: 1e5, inOrder: true },
  "10k-hashed": { steps: 20, size: 1e4, bound: ANY_NUMBER },
};

export const cases: Cases = mapValues(
  LOADS,
  ({ steps, size, bound, inOrder }, load) =>
    async () => {
      const below = seeded(1);
      const batches = range(steps, () =>
        new Uint32Array(size).map((_, i) => (inOrder ? i : below(bound))),
      );
      const tasks: Record<string, () => number> = {};
      for (const contender of ["ours" as const, ...PEERS]) {
        if (contender === "flags" && bound === ANY_NUMBER) continue;
        const { stepper } = await privateCopy<typeof import("../bulk/contenders.ts")>(
          CONTENDERS,
          contender,
        );
        tasks[contender] = stepper(contender, batches, bound);
      }
      checkAgreement(
        load,
        mapValues(tasks, (task) => task()),
      );
      const times = race(tasks, { events: steps * size, rounds: 12 });
      return [{ load, "ns a number": times.ours, ...versus(PEERS, times) }];
    },
);
