// Loads of timers, keys, ranks, raw paths and threads.

import { range } from "../collections.ts";
import { scatter } from "../random.ts";
import type { Driver, Graph, Input, Load } from "./driver.ts";
import type { TimedOperator, WakeRuntime } from "./runtime.ts";

type WakeLoad = Load<WakeRuntime>;

/** Operators are activated directly, beside one timer that fires every `period` milliseconds. */
function besideTimer(period: number, input: (driver: Driver) => Input): WakeLoad {
  return (runtime, driver) => {
    const round = driver.activating(runtime, { count: 100_000 }, input(driver));
    const tick = (): void => {
      driver.record(-1);
      ticker.activateAfter(period);
    };
    const [ticker] = driver.build(runtime, { count: 1, body: () => tick });
    ticker.activateAfter(period);
    return round;
  };
}

/** In each step, 200 of 20,000 operators get `call`. */
function calling(call: (operator: TimedOperator) => void): WakeLoad {
  return (runtime, { build, drive, drawn }) => {
    const operators = build(runtime, { count: 20_000 });
    return drive(runtime, drawn(500, 200, operators.length), (id) => call(operators[id]));
  };
}

const timers: Record<string, WakeLoad> = {
  "idle-timer": besideTimer(1e9, ({ hot }) => hot(5000, 10)),
  "ticker-10": besideTimer(1, ({ hot }) => hot(5000, 10)),
  "ticker-1k": besideTimer(1, ({ drawn }) => drawn(100, 1000, 100_000)),
  periodic(runtime, { below, build, drive, drawn, record }) {
    const periods = range(20_000, () => 10 + below(990));
    const body = (id: number) => (): void => {
      record(id);
      operators[id].activateAfter(periods[id]);
    };
    const operators = build(runtime, { count: periods.length, body });
    operators.forEach((operator, id) => operator.activateAfter(1 + below(periods[id])));
    return drive(runtime, drawn(1000, 0, 0), () => {});
  },
  debounce: calling((operator) => operator.debounce(200)),
  within(runtime, { build, drive, hot }) {
    const operators = build(runtime, { count: 100_000 });
    return drive(runtime, hot(200, 1000), (id) => operators[id].activateWithin(5));
  },
  timeouts: calling((operator) => {
    operator.cancelTimers();
    operator.activateAfter(30_000);
  }),
};

/** One operator gets a batch of `size` keys a step, drawn from the keys of 100,000 rows. */
function batched(steps: number, size: number, keyOf: (row: number) => number): WakeLoad {
  return (runtime, { below, drive, record }) => {
    const batches = range(steps, () => new Uint32Array(size).map(() => keyOf(below(100_000))));
    const operator = runtime.keys(record);
    const input: Input = { steps, perStep: 1, pick: (step) => step, weight: size };
    return drive(runtime, input, (step) => operator.activateEach(batches[step]));
  };
}

const keys: Record<string, WakeLoad> = {
  "100-keys": batched(1000, 100, scatter),
  "10k-keys": batched(10, 10_000, scatter),
  "100k-rows": batched(2, 100_000, (row) => row),
  "single-keys"(runtime, { drive, drawn, record }) {
    const operators = range(100, () => runtime.keys(record));
    return drive(runtime, drawn(100, 1000, 1e6), (n) => operators[n % 100].activate((n / 100) | 0));
  },
  visits(runtime, { drive, drawn, record }) {
    const operator = runtime.keys(record);
    return drive(runtime, drawn(500, 200, 20_000), (user) => operator.debounce(scatter(user), 200));
  },
  devices(runtime, { below, drive, recordUnordered }) {
    const operator = runtime.denseKeys(recordUnordered, 100_000);
    const input: Input = { steps: 1000, perStep: 200, pick: () => below(1 + below(100_000)) };
    return drive(runtime, input, (device) => operator.debounce(device, 500));
  },
};

/** 50 rows of 1,000 cells, in which each wakes two of the next row. */
const GRID: Graph = {
  count: 50_000,
  rank: (id) => Math.floor(id / 1000),
  readers(id) {
    const nextRow = id - (id % 1000) + 1000;
    return nextRow < 50_000 ? [id + 1000, nextRow + ((7 * id + 1) % 1000)] : [];
  },
};

const ranks: Record<string, WakeLoad> = {
  // These graphs are built from the last reader to the source, so only their ranks order them.
  backwards(runtime, { activating, below }) {
    const graph: Graph = {
      count: 10_000,
      scopeSize: 50,
      rank: (id) => 49 - (id % 50),
      readers: (id) => range(id % 50 < 5 ? 0 : 2, () => id - 1 - below(5)),
    };
    return activating(runtime, graph, {
      steps: 300,
      perStep: 20,
      pick: () => below(200) * 50 + 49,
    });
  },
  layers: (runtime, { activating, drawn }) => activating(runtime, GRID, drawn(3, 10, 1000)),
};

const paths: Record<string, WakeLoad> = {
  "raw-paths"(runtime, { build, drive, drawn }) {
    const all = build(runtime, { count: 10_000 }).map((_, id) => [Math.floor(id / 100), id % 100]);
    return drive(runtime, drawn(1000, 100, all.length), (id) => runtime.activatePath(all[id]));
  },
  "thread-ids"(runtime, { build, drive, drawn }) {
    const { length } = build(runtime, { count: 50_000, scopeSize: 50_000 });
    const sender = runtime.share(0, length);
    return drive(runtime, drawn(100, 1000, length), (id) => sender.activateExtension(id));
  },
};

export const WAKE_LOADS: Record<string, Record<string, WakeLoad>> = { timers, keys, ranks, paths };
