// Seeded loads of timers, keys, ranks, raw paths and threads. Each contender gets its own copy of
// this module, so the loads share one file with the loop that drives them.

import { range } from "../collections.ts";
import { seeded } from "../random.ts";
import type { Operator, Runtime } from "./runtime.ts";

/** Takes a round of steps, and returns its events: the activations asked for, and the callbacks. */
type Round = () => number;
type Load = (runtime: Runtime) => Round;

const below = seeded(1);
const [DIGEST, CALLBACKS] = [0, 1];
const tally = new Int32Array(2);

/** A digest of every callback so far, with its step and its place in that step. */
export const digest = (): number => tally[DIGEST];

function record(id: number): void {
  tally[DIGEST] = Math.imul(tally[DIGEST], 33) + (id | 0);
  tally[CALLBACKS]++;
}

/** For callbacks that may come in any order within their step. */
function recordUnordered(id: number): void {
  tally[DIGEST] += Math.imul(id, id + 1);
  tally[CALLBACKS]++;
}

interface Layout {
  scopeSize?: number;
  rank?: (id: number) => number;
  /** Makes the callback of an operator. */
  body?: (id: number) => () => void;
}

function idleOperators(runtime: Runtime, count: number, layout: Layout = {}): Operator[] {
  const { scopeSize = 100, rank = () => 0, body = (id) => () => record(id) } = layout;
  const scopes = range(Math.ceil(count / scopeSize), () => runtime.scope());
  return range(count, (id) =>
    scopes[Math.floor(id / scopeSize)].operator(body(id), { activate: false, rank: rank(id) }),
  );
}

/** Steps are a millisecond apart. Before each, `call` gets `perStep` of the numbers from `pick`. */
interface Input {
  steps: number;
  perStep: number;
  pick: (index: number) => number;
  /** How many activations one call asks for. */
  weight?: number;
}

function drive(runtime: Runtime, input: Input, call: (picked: number) => unknown): Round {
  const { steps, perStep, pick, weight = 1 } = input;
  const picks = new Int32Array(steps * perStep).map((_, index) => pick(index));
  function takeStep(step: number): void {
    for (let i = step * perStep, end = i + perStep; i < end; i++) call(picks[i]);
    runtime.clock.time++;
    runtime.step();
    tally[DIGEST] = Math.imul(tally[DIGEST], 31) + 1;
  }
  return () => {
    tally[CALLBACKS] = 0;
    for (let step = 0; step < steps; step++) takeStep(step);
    return picks.length * weight + tally[CALLBACKS];
  };
}

const drawn = (steps: number, perStep: number, bound: number): Input => ({
  steps,
  perStep,
  pick: () => below(bound),
});

/** Draws from the same 100 of 100,000 operators. */
const hot = (steps: number, perStep: number): Input => ({
  steps,
  perStep,
  pick: () => below(100) * 997,
});

/** Makes `call` on the operators that `input` picks, out of `count`. */
function calling(count: number, input: Input, call: (operator: Operator) => void): Load {
  return (runtime) => {
    const operators = idleOperators(runtime, count);
    return drive(runtime, input, (id) => call(operators[id]));
  };
}

/** Handles do the waking, beside one timer that fires every `period` milliseconds. */
function besideTimer(period: number, input: Input): Load {
  return (runtime) => {
    const round = calling(100_000, input, (operator) => operator.activate())(runtime);
    const tick = (): void => {
      record(-1);
      ticker.activateAfter(period);
    };
    const [ticker] = idleOperators(runtime, 1, { body: () => tick });
    ticker.activateAfter(period);
    return round;
  };
}

const timers: Record<string, Load> = {
  "idle-timer": besideTimer(1e9, hot(5000, 10)),
  "ticker-10": besideTimer(1, hot(5000, 10)),
  "ticker-1k": besideTimer(1, drawn(100, 1000, 100_000)),
  periodic(runtime) {
    const periods = range(20_000, () => 10 + below(990));
    const body = (id: number) => (): void => {
      record(id);
      operators[id].activateAfter(periods[id]);
    };
    const operators = idleOperators(runtime, periods.length, { body });
    operators.forEach((operator, id) => operator.activateAfter(1 + below(periods[id])));
    return drive(runtime, drawn(1000, 0, 0), () => {});
  },
  debounce: calling(20_000, drawn(500, 200, 20_000), (operator) => operator.debounce(200)),
  within: calling(100_000, hot(200, 1000), (operator) => operator.activateWithin(5)),
  timeouts: calling(20_000, drawn(500, 200, 20_000), (operator) => {
    operator.cancelTimers();
    operator.activateAfter(30_000);
  }),
};

const hashes = (count: number): Uint32Array => new Uint32Array(count).map(() => below(2 ** 32));
const rowNumbers = (count: number): Uint32Array => new Uint32Array(count).map((_, row) => row);

/** One operator gets a batch of `size` keys a step, drawn from a pool of 100,000. */
function batched(steps: number, size: number, makePool: (count: number) => Uint32Array): Load {
  return (runtime) => {
    const pool = makePool(100_000);
    const batches = range(steps, () => new Uint32Array(size).map(() => pool[below(pool.length)]));
    const operator = runtime.keys(record);
    const input: Input = { steps, perStep: 1, pick: (step) => step, weight: size };
    return drive(runtime, input, (step) => operator.activateEach(batches[step]));
  };
}

const keys: Record<string, Load> = {
  "100-keys": batched(1000, 100, hashes),
  "10k-keys": batched(10, 10_000, hashes),
  "100k-rows": batched(2, 100_000, rowNumbers),
  "single-keys"(runtime) {
    const operators = range(100, () => runtime.keys(record));
    return drive(runtime, drawn(100, 1000, 1e6), (n) => operators[n % 100].activate((n / 100) | 0));
  },
  visits(runtime) {
    const users = hashes(20_000);
    const operator = runtime.keys(record);
    return drive(runtime, drawn(500, 200, users.length), (n) => operator.debounce(users[n], 200));
  },
  devices(runtime) {
    const operator = runtime.denseKeys(recordUnordered, 100_000);
    const input: Input = { steps: 1000, perStep: 200, pick: () => below(1 + below(100_000)) };
    return drive(runtime, input, (device) => operator.debounce(device, 500));
  },
};

interface Graph extends Layout {
  count: number;
  /** The two operators that an operator activates, if it has any. */
  readers: (id: number) => [number, number] | undefined;
}

function propagating({ count, readers, ...layout }: Graph, input: Input): Load {
  return (runtime) => {
    function body(id: number): () => void {
      const [left, right] = readers(id) ?? [-1, -1];
      return () => {
        record(id);
        if (left < 0) return;
        operators[left].activate();
        operators[right].activate();
      };
    }
    const operators = idleOperators(runtime, count, { ...layout, body });
    return drive(runtime, input, (id) => operators[id].activate());
  };
}

/** Graphs that fork and join, built from the last reader to the source, so only ranks order them. */
const BACKWARDS: Graph = {
  count: 10_000,
  scopeSize: 50,
  rank: (id) => 49 - (id % 50),
  readers: (id) => (id % 50 < 5 ? undefined : [id - 1 - below(5), id - 1 - below(5)]),
};

/** 50 rows of 1,000 cells, in which each wakes two of the next row. */
const GRID: Graph = {
  count: 50_000,
  rank: (id) => Math.floor(id / 1000),
  readers(id) {
    const nextRow = id - (id % 1000) + 1000;
    return nextRow < 50_000 ? [id + 1000, nextRow + ((7 * id + 1) % 1000)] : undefined;
  },
};

const ranks: Record<string, Load> = {
  ranks: propagating(BACKWARDS, { steps: 300, perStep: 20, pick: () => below(200) * 50 + 49 }),
  layers: propagating(GRID, drawn(3, 10, 1000)),
};

const paths: Record<string, Load> = {
  "raw-paths"(runtime) {
    const all = idleOperators(runtime, 10_000).map((_, id) => [Math.floor(id / 100), id % 100]);
    return drive(runtime, drawn(1000, 100, all.length), (id) => runtime.activatePath(all[id]));
  },
  "thread-ids"(runtime) {
    const { length } = idleOperators(runtime, 50_000, { scopeSize: 50_000 });
    const sender = runtime.share(0, length);
    return drive(runtime, drawn(100, 1000, length), (id) => sender.activateExtension(id));
  },
};

export const LOADS = { timers, keys, ranks, paths };
