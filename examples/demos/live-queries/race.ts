// Gives every engine the same updates, times each, and checks that their outputs agree.

import { ENGINE_NAMES, createEngine } from "./engines.ts";
import type { Emitted, Engine, EngineName, EngineOptions } from "./engines.ts";
import { Results } from "./results.ts";
import { createWorkload, type Update, type Workload } from "./workload.ts";

/** A browser's clock is coarser than one sparse update, so a round times about this many changes. */
const CHANGES_PER_ROUND = 50;

/** Figures are medians of this many rounds, which leaves out warm-up and collector pauses. */
const ROUNDS_KEPT = 15;

/** What one update cost an engine, averaged over a round. */
export interface Lap {
  ms: number;
  visits: number;
}

interface Entrant {
  name: EngineName;
  engine: Engine;
  results: Results;
  laps: Lap[];
}

const nextTask = () => new Promise((resolve) => setTimeout(resolve));
const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1];

export class Race {
  readonly entrants: Entrant[];
  /** The updates that rounds have run, and compared the outputs of. */
  checked = 0;
  /** How often the engines' outputs differed, on an update or on loading the tables. */
  mismatches = 0;
  /** The latest query whose result changed. */
  lastChanged = 0;

  readonly #workload: Workload;
  #turn = 0;

  constructor(options: EngineOptions) {
    const { queryCount } = options;
    this.#workload = createWorkload({ queryCount });
    this.entrants = ENGINE_NAMES.map((name) => ({
      name,
      engine: createEngine(name, options),
      results: new Results(queryCount),
      laps: [],
    }));
  }

  /** How many rounds are behind {@link medians}. */
  get roundCount(): number {
    return this.entrants[0].laps.length;
  }

  /** Fills the tables. Await it before the first round. */
  async load(): Promise<void> {
    await this.#run([this.#workload.initial]);
    this.forgetLaps();
  }

  /** Runs a batch of updates that touch `touched` queries each. Await it before the next. */
  async round(touched: number): Promise<void> {
    const length = Math.ceil(CHANGES_PER_ROUND / touched);
    await this.#run(Array.from({ length }, () => this.#workload.next(touched)));
    this.checked += length;
  }

  /** Starts the medians afresh. Call it between rounds. */
  forgetLaps(): void {
    for (const entrant of this.entrants) entrant.laps = [];
  }

  /** Each engine's median lap, over the recent rounds. */
  medians(): Record<string, Lap> {
    return Object.fromEntries(
      this.entrants.map(({ name, laps }) => [
        name,
        { ms: median(laps.map((lap) => lap.ms)), visits: median(laps.map((lap) => lap.visits)) },
      ]),
    );
  }

  async #run(updates: Update[]): Promise<void> {
    // Engines take turns to go first, on a cold cache. The page gets a turn before each.
    const first = this.#turn++ % this.entrants.length;
    const outputs: Emitted[][][] = [];
    for (const entrant of [...this.entrants.slice(first), ...this.entrants.slice(0, first)]) {
      await nextTask();
      outputs.push(runLap(entrant, updates));
    }
    updates.forEach((_, index) => {
      const versions = new Set(outputs.map((output) => JSON.stringify(output[index])));
      if (versions.size > 1) this.mismatches++;
      this.lastChanged = outputs[0][index].at(-1)?.query ?? this.lastChanged;
    });
  }
}

function runLap({ engine, results, laps }: Entrant, updates: Update[]): Emitted[][] {
  const visitsBefore = engine.visits();
  const start = performance.now();
  const output = updates.map((update) => engine.apply(update));
  const ms = performance.now() - start;
  laps.push({ ms: ms / updates.length, visits: (engine.visits() - visitsBefore) / updates.length });
  if (laps.length > ROUNDS_KEPT) laps.shift();
  for (const emitted of output) results.absorb(emitted);
  return output;
}
