// The load of the compaction suites: activations drawn evenly from a set of paths, in one step.

import { Activations } from "activation-queue";
import { seeded } from "../test/support/random.js";
import { mapValues, race } from "./measure.js";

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

/** Races a new queue for each of `settings`, from its creation to the end of its first `advance`. */
export function raceStorms(settings, activations, distinct) {
  const ids = drawIds(activations, distinct);
  const repeats = Math.ceil(200_000 / activations);
  const stats = {};
  const tasks = mapValues(settings, (options, name) => () => {
    for (let i = 0; i < repeats; i++) {
      const queue = new Activations(options);
      rain(queue, ids);
      stats[name] = queue.stats();
      queue.advance();
      queue.dispose();
    }
  });
  const times = race(tasks, {
    events: repeats * activations,
    rounds: activations > 2e6 ? 2 : activations >= 1e6 ? 5 : 9,
  });
  return mapValues(times, ({ ns }, name) => ({
    "ns each": ns,
    "compacted each": stats[name].entriesCompacted / activations,
    "peak bytes": stats[name].bytes,
  }));
}
