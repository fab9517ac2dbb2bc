// The load of the compaction suites: activations drawn evenly from a set of paths, in one step.

import { Activations } from "activation-queue";
import { seeded } from "../test/support/random.ts";
import { keyed, race } from "./measure.js";

export function drawIds(count, distinct) {
  const below = seeded(distinct);
  return new Uint32Array(count).map(() => below(distinct));
}

/** Activates the path of each id: its last three digits in base 100, after `stem`. */
export function rain(queue, ids, stem = []) {
  const at = stem.length;
  const path = [...stem, 0, 0, 0];
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i];
    path[at] = (id / 10_000) | 0;
    path[at + 1] = ((id / 100) | 0) % 100;
    path[at + 2] = id % 100;
    queue.activate(path);
  }
}

/** A storm shorter than this is repeated, so that its time can be measured. */
const MIN_EVENTS = 200_000;

/**
 * Races storms of `{ paths, activations, ...options }`, each from a new queue to the end of its
 * first `advance`. Returns each with its figures added.
 */
export function raceStorms(storms, rounds) {
  const longest = Math.max(...storms.map(({ activations }) => activations));
  const draws = keyed(new Set(storms.map(({ paths }) => paths)), (paths) =>
    drawIds(longest, paths),
  );
  const repeatsOf = ({ activations }) => Math.ceil(MIN_EVENTS / activations);
  const stats = [];
  const tasks = storms.map((storm, index) => () => {
    const { paths, activations, ...options } = storm;
    for (let i = 0; i < repeatsOf(storm); i++) {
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
    "ns each": times[index].ns / (repeatsOf(storm) * storm.activations),
    "compacted each": stats[index].entriesCompacted / storm.activations,
    "peak bytes": stats[index].bytes,
  }));
}
