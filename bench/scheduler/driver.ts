// Builds a load's operators, takes its steps, and keeps a digest of its callbacks. Each contender
// gets its own copy of this module, and so its own digest and its own random numbers.

import { range } from "../collections.ts";
import { seeded } from "../random.ts";
import type { Operator, Runtime } from "./runtime.ts";

export type Driver = typeof import("./driver.ts");

/** A load that has been built on one runtime. */
export interface Round {
  steps: number;
  /** Takes the first `steps` steps. Returns their events: requests from outside, and callbacks. */
  take(steps: number): number;
}

export type Load<R = Runtime> = (runtime: R, driver: Driver) => Round;

export interface Graph {
  count: number;
  scopeSize?: number;
  /** How many scopes lie above each operator. */
  depth?: number;
  rank?: (id: number) => number;
  /** The operators that an operator activates when it runs. */
  readers?: (id: number) => number[];
  /** Makes the callback of an operator that does something else. */
  body?: (id: number) => () => void;
}

/** Steps are a millisecond apart. Before each, a load makes `perStep` calls with picked numbers. */
export interface Input {
  steps: number;
  perStep: number;
  pick: (index: number) => number;
  /** How many requests one call makes. */
  weight?: number;
}

export const below = seeded(1);

const [DIGEST, CALLBACKS, OPERATORS] = [0, 1, 2];
const tally = new Int32Array(3);

/** A digest of every callback so far, with its step and its place in that step. */
export const digest = (): number => tally[DIGEST];
export const operatorCount = (): number => tally[OPERATORS];

export function record(id: number): void {
  tally[DIGEST] = Math.imul(tally[DIGEST], 33) + (id | 0);
  tally[CALLBACKS]++;
}

/** Records a callback that may come in any order within its step. */
export function recordUnordered(id: number): void {
  tally[DIGEST] += Math.imul(id, id + 1);
  tally[CALLBACKS]++;
}

/** Adds the operators of `graph`, and leaves them idle. */
export function build<O extends Operator>(runtime: Runtime<O>, graph: Graph): O[] {
  const { count, scopeSize = 100, depth = 1, rank = () => 0, readers, body = propagate } = graph;
  function propagate(id: number): () => void {
    if (readers === undefined) return () => record(id);
    const targets = readers(id);
    return () => {
      record(id);
      for (let i = 0; i < targets.length; i++) operators[targets[i]].activate();
    };
  }
  const scopes = range(Math.ceil(count / scopeSize), () =>
    range(depth - 1).reduce((scope) => scope.scope(), runtime.scope()),
  );
  const operators = range(count, (id) =>
    scopes[Math.floor(id / scopeSize)].operator(body(id), { activate: false, rank: rank(id) }),
  );
  tally[OPERATORS] += count;
  return operators;
}

export function drive(runtime: Runtime, input: Input, call: (picked: number) => unknown): Round {
  const { steps, perStep, pick, weight = 1 } = input;
  const picks = new Int32Array(steps * perStep).map((_, index) => pick(index));
  function takeStep(step: number): void {
    for (let i = step * perStep, end = i + perStep; i < end; i++) call(picks[i]);
    runtime.clock.time++;
    runtime.step();
    tally[DIGEST] = Math.imul(tally[DIGEST], 31) + 1;
  }
  function take(count: number): number {
    tally[CALLBACKS] = 0;
    for (let step = 0; step < count; step++) takeStep(step);
    return count * perStep * weight + tally[CALLBACKS];
  }
  return { steps, take };
}

/** Builds `graph`, and activates the operators that `input` picks. */
export function activating(runtime: Runtime, graph: Graph, input: Input): Round {
  const operators = build(runtime, graph);
  return drive(runtime, input, (id) => operators[id].activate());
}

/** Draws evenly from the first `count` multiples of `stride`. */
export function drawn(steps: number, perStep: number, count: number, stride = 1): Input {
  return { steps, perStep, pick: () => below(count) * stride };
}

/** Draws from the same 100 of 100,000 operators. */
export const hot = (steps: number, perStep: number): Input => drawn(steps, perStep, 100, 997);
