// Gives every engine the same updates, times each, and checks that their outputs agree.

import { ENGINE_NAMES, createEngine } from "./engines.js";
import { Results } from "./results.js";
import { createWorkload } from "./workload.js";

/** A browser's clock is coarser than one sparse update, so a round times about this many changes. */
const CHANGES_PER_ROUND = 50;

/** Figures are medians of this many rounds, which leaves out warm-up and collector pauses. */
const ROUNDS_KEPT = 15;

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

export class Race {
  /** Updates whose outputs were compared, and those of them on which the engines differed. */
  checked = 0;
  mismatches = 0;
  /** The latest query whose result changed. */
  lastChanged = 0;

  #workload;
  #rounds = 0;
  #touched;

  constructor({ queryCount, queue }) {
    this.queryCount = queryCount;
    this.#workload = createWorkload({ queryCount });
    this.entrants = ENGINE_NAMES.map((name) => ({
      name,
      engine: createEngine(name, { queryCount, queue }),
      results: new Results(queryCount),
      laps: [],
    }));
  }

  /** Fills the tables. Await it before the first round. */
  load() {
    return this.#run([this.#workload.initial]);
  }

  /** Runs a batch of updates that touch `touched` queries each. Await it before the next. */
  async round(touched) {
    if (touched !== this.#touched) for (const entrant of this.entrants) entrant.laps = [];
    this.#touched = touched;
    const length = Math.ceil(CHANGES_PER_ROUND / touched);
    await this.#run(Array.from({ length }, () => this.#workload.next(touched)));
  }

  /** For each engine by name, its recent `{ ms, visits }` per update. */
  medians() {
    const median = (laps, key) =>
      laps.map((lap) => lap[key]).sort((a, b) => a - b)[laps.length >> 1];
    return Object.fromEntries(
      this.entrants.map(({ name, laps }) => [
        name,
        { ms: median(laps, "ms"), visits: median(laps, "visits") },
      ]),
    );
  }

  async #run(updates) {
    // Engines take turns to go first, on a cold cache. The page gets a turn before each.
    const first = this.#rounds++ % this.entrants.length;
    const outputs = [];
    for (const entrant of [...this.entrants.slice(first), ...this.entrants.slice(0, first)]) {
      await nextTask();
      outputs.push(runLap(entrant, updates));
    }
    updates.forEach((_, index) => {
      const versions = new Set(outputs.map((output) => JSON.stringify(output[index])));
      this.checked++;
      if (versions.size > 1) this.mismatches++;
      this.lastChanged = outputs[0][index].at(-1)?.query ?? this.lastChanged;
    });
  }
}

function runLap({ engine, results, laps }, updates) {
  const visitsBefore = engine.visits();
  const start = performance.now();
  const output = updates.map((update) => engine.apply(update));
  const ms = performance.now() - start;
  laps.push({ ms: ms / updates.length, visits: (engine.visits() - visitsBefore) / updates.length });
  if (laps.length > ROUNDS_KEPT) laps.shift();
  for (const emitted of output) results.absorb(emitted);
  return output;
}
