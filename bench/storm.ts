// The load of the compaction suites: activations drawn evenly from a set of paths, in one step.

import { Activations, type ActivationStats } from "activation-queue";
import { keyed } from "./collections.ts";
import { race } from "./measure.ts";
import { seeded } from "./random.ts";
import type { Row } from "./results.ts";

function drawIds(count: number, distinct: number): Uint32Array {
  const below = seeded(distinct);
  return new Uint32Array(count).map(() => below(distinct));
}

/** Activates the path of each id: its last three digits in base 100. */
function rain(queue: Activations, ids: Uint32Array): void {
  const path = [0, 0, 0];
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
    path[0] = (id / 10_000) | 0;
    path[1] = ((id / 100) | 0) % 100;
    path[2] = id % 100;
    queue.activate(path);
  }
}

/** A storm shorter than this is repeated, so that its time can be measured. */
const MIN_EVENTS = 200_000;

/** The size of a storm, and the options of the queue that takes it. */
interface Storm {
  paths: number;
  activations: number;
  growthFactor?: number;
  minThreshold?: number;
}

/** Races storms, each from a new queue to the end of its first `advance`. */
export function raceStorms(storms: Storm[], rounds: number): Row[] {
  const longest = Math.max(...storms.map(({ activations }) => activations));
  const draws = keyed(new Set(storms.map(({ paths }) => paths)), (paths) =>
    drawIds(longest, paths),
  );
  const repeatsOf = ({ activations }: Storm): number => Math.ceil(MIN_EVENTS / activations);
  const stats: ActivationStats[] = [];
  const tasks: Record<string, () => void> = keyed(storms.keys(), (index) => () => {
    const { paths, activations, ...options } = storms[index];
    for (let i = 0; i < repeatsOf(storms[index]); i++) {
      const queue = new Activations(options);
      rain(queue, draws[paths].subarray(0, activations));
      stats[index] = queue.stats();
      queue.advance();
      queue.dispose();
    }
  });
  const times = race(tasks, { events: 1, rounds });
  return storms.map((storm, index) => ({
    ...storm,
    "ns each": times[index] / (repeatsOf(storm) * storm.activations),
    "compacted each": stats[index].entriesCompacted / storm.activations,
    "peak bytes": stats[index].bytes,
  }));
}
