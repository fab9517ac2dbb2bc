// Seeded loads for a scheduler. Each contender gets its own copy of this module.

import { range } from "../collections.ts";
import { seeded } from "../random.ts";
import type { Operator, Runtime } from "./peers.ts";

/** A load that has built its operators on one runtime. */
export interface Prepared {
  operators: number;
  steps: number;
  /** Takes the first `steps` steps, and returns how many operators ran. */
  run(steps: number): number;
}

export type Load = (runtime: Runtime) => Prepared;

/** `scopes` scopes of `size` operators each, `depth` levels down. */
interface Graph {
  scopes: number;
  size: number;
  depth?: number;
  /** Whom the operator at a place in a scope activates, by their places. */
  targets?: (place: number) => number[];
}

/** Before each step, `perStep` operators are activated from outside. */
interface Input {
  steps: number;
  perStep: number;
  pick: (index: number) => number;
}

const below = seeded(1);
const digest = new Int32Array(1);

/** A digest of which operators have run, and in what order, since the last call. */
export function takeDigest(): number {
  const [taken] = digest;
  digest[0] = 0;
  return taken;
}

function record(id: number): void {
  digest[0] = Math.imul(digest[0], 33) + id;
}

function build(runtime: Runtime, { scopes, size, depth = 1, targets }: Graph): Operator[] {
  const operators: Operator[] = [];
  for (let first = 0; first < scopes * size; first += size) {
    let scope = runtime.scope();
    for (let level = 1; level < depth; level++) scope = scope.scope();
    for (let place = 0; place < size; place++) {
      const id = first + place;
      const readers = (targets?.(place) ?? []).map((target) => first + target);
      const run = (): void => {
        record(id);
        for (let i = 0; i < readers.length; i++) operators[readers[i]].activate();
      };
      operators.push(scope.operator(run));
    }
  }
  runtime.step();
  return operators;
}

function driven(graph: Graph, { steps, perStep, pick }: Input): Load {
  return (runtime) => {
    const operators = build(runtime, graph);
    const picks = new Int32Array(steps * perStep).map((_, index) => pick(index));
    function takeStep(step: number): number {
      for (let i = step * perStep, end = i + perStep; i < end; i++) operators[picks[i]].activate();
      return runtime.step();
    }
    return { operators: operators.length, steps, run: (count) => total(count, takeStep) };
  };
}

function total(steps: number, takeStep: (step: number) => number): number {
  let runs = 0;
  for (let step = 0; step < steps; step++) runs += takeStep(step);
  return runs;
}

/** Each step makes a scope of ten operators, runs them, and disposes it. */
const comeAndGo: Load = (runtime) => {
  function takeStep(): number {
    const scope = runtime.scope();
    for (let id = 0; id < 10; id++) scope.operator(() => record(id));
    const runs = runtime.step();
    scope.dispose();
    return runs;
  }
  return { operators: 10, steps: 2000, run: (count) => total(count, takeStep) };
};

const FLAT: Graph = { scopes: 1000, size: 100 };
const CHAINS: Graph = {
  scopes: 1000,
  size: 10,
  targets: (place) => (place < 9 ? [place + 1] : []),
};
const DIAMONDS: Graph = {
  scopes: 200,
  size: 50,
  targets: (place) => (place < 45 ? range(2, () => place + 1 + below(5)) : []),
};
const RING: Graph = { scopes: 1, size: 4, depth: 3, targets: (place) => [(place + 1) % 4] };
const DEEP: Graph = { scopes: 200, size: 50, depth: 12 };

export const LOADS: Record<string, Load> = {
  "hot-10": driven(FLAT, { steps: 5000, perStep: 10, pick: () => below(100) * 997 }),
  "any-10": driven(FLAT, { steps: 5000, perStep: 10, pick: () => below(1e5) }),
  "any-1k": driven(FLAT, { steps: 100, perStep: 1000, pick: () => below(1e5) }),
  "all-in-order": driven(FLAT, { steps: 1, perStep: 1e5, pick: (index) => index }),
  "all-at-random": driven(FLAT, { steps: 1, perStep: 2e5, pick: () => below(1e5) }),
  "few-chains": driven(CHAINS, { steps: 5000, perStep: 2, pick: () => below(1000) * 10 }),
  "all-chains": driven(CHAINS, { steps: 10, perStep: 1000, pick: (index) => (index % 1000) * 10 }),
  diamonds: driven(DIAMONDS, { steps: 300, perStep: 20, pick: () => below(200) * 50 }),
  feedback: driven(RING, { steps: 25_000, perStep: 1, pick: () => 0 }),
  "deep-scopes": driven(DEEP, { steps: 500, perStep: 100, pick: () => below(1e4) }),
  "come-and-go": comeAndGo,
};

/** One scope of `operators`, of which `active` run in each step, evenly spaced from a random start. */
export function spread(operators: number, active: number): Load {
  let start = 0;
  const pick = (index: number): number => {
    if (index % active === 0) start = below(operators);
    return (start + (index * operators) / active) % operators;
  };
  const steps = Math.ceil(50_000 / active);
  return driven({ scopes: 1, size: operators }, { steps, perStep: active, pick });
}
