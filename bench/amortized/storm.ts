// A storm is one step whose activations are drawn evenly from a set of paths.

import { Activations, type ActivationStats } from "activation-queue";
import { keyed } from "../collections.ts";
import { race } from "../measure.ts";
import { seeded } from "../random.ts";
import type { Row } from "../results.ts";
import { SHAPES, type Shape } from "./shapes.ts";

/** The size of a storm, and the options of the queue that takes it. */
export interface Storm {
  paths: number;
  activations: number;
  growthFactor?: number;
  minThreshold?: number;
}

/** A storm shorter than this is repeated, so that its time can be measured. */
const MIN_EVENTS = 200_000;

const repeatsOf = ({ activations }: Storm): number => Math.ceil(MIN_EVENTS / activations);

function draw(count: number, paths: number): Uint32Array {
  const below = seeded(paths);
  return new Uint32Array(count).map(() => below(paths));
}

function activateEach(queue: Activations, shape: Shape, numbers: Uint32Array): void {
  const pathOf = SHAPES[shape];
  for (let i = 0; i < numbers.length; i++) queue.activate(pathOf(numbers[i]));
}

/** Times each storm from a new queue to the end of its first `advance`. */
export function raceStorms(group: string, shape: Shape, storms: Storm[]): Row[] {
  const longest = Math.max(...storms.map(({ activations }) => activations));
  const draws = keyed(new Set(storms.map(({ paths }) => paths)), (paths) => draw(longest, paths));
  const stats: ActivationStats[] = [];
  const tasks: Record<string, () => void> = keyed(storms.keys(), (index) => () => {
    const { paths, activations, ...options } = storms[index];
    for (let i = 0; i < repeatsOf(storms[index]); i++) {
      const queue = new Activations(options);
      activateEach(queue, shape, draws[paths].subarray(0, activations));
      stats[index] = queue.stats();
      queue.advance();
      queue.dispose();
    }
  });
  const times = race(tasks, { events: 1, rounds: 8 });
  return storms.map((storm, index) => ({
    group,
    shape,
    ...storm,
    // The factor is kept as text, since JSON has no Infinity.
    ...(storm.growthFactor && { growthFactor: String(storm.growthFactor) }),
    "ns an activation": times[index] / (repeatsOf(storm) * storm.activations),
    "entries compacted an activation": stats[index].entriesCompacted / storm.activations,
    "peak storage": stats[index].bytes,
  }));
}
