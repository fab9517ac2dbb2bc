// A scheduler's operators, scopes and ranks.

import { Activations } from "activation-queue";
import { Scheduler, type Operator, type Scope } from "activation-queue/scheduler";
import { range } from "../collections.ts";
import { nsEach, type SelfTimed } from "../measure.ts";
import { seeded } from "../random.ts";
import type { Probe } from "./probe.ts";

const MAX_RANK = 2 ** 20;
/** Operators are picked from this many, so that the processor's caches do not decide the result. */
const HOT = 100;

const idle = (): void => {};
const below = seeded(1);

/** `operators` all live in `crowded`. `early` is an empty scope that comes before it. */
interface World {
  scheduler: Scheduler;
  early: Scope;
  crowded: Scope;
  operators: Operator[];
  pick(): Operator;
}

function crowded(operation: string, start: (world: World, count: number) => SelfTimed): Probe {
  return {
    operation,
    size: 10_000,
    prepare(size, count) {
      const scheduler = new Scheduler(new Activations());
      const [early, crowded] = range(2, () => scheduler.scope());
      const operators = range(size, () => crowded.operator(idle));
      scheduler.step();
      const pick = (): Operator => operators[below(HOT) * (size / HOT)];
      return start({ scheduler, early, crowded, operators, pick }, count);
    },
  };
}

function scatterRanks(operators: Operator[]): void {
  for (const operator of operators) operator.rank = below(MAX_RANK);
}

export const SCHEDULER_PROBES: Record<string, Probe> = {
  step: crowded(
    "a step runs one operator, among idle ones",
    ({ scheduler, pick }, count) =>
      () =>
        nsEach(count, () => {
          pick().activate();
          scheduler.step();
        }),
  ),

  operator: crowded(
    "an operator comes, runs and goes, among siblings",
    (world, count) => () =>
      nsEach(count, () => {
        const operator = world.crowded.operator(idle);
        world.scheduler.step();
        operator.dispose();
      }),
  ),

  scope: crowded("the oldest scope goes and a new one comes, among others", (world, count) => {
    const open = (): Scope => {
      const scope = world.scheduler.scope();
      scope.operator(idle);
      return scope;
    };
    world.crowded.dispose();
    const scopes = world.operators.map(open);
    return () =>
      nsEach(count, (index) => {
        scopes[index % scopes.length].dispose();
        scopes[index % scopes.length] = open();
        world.scheduler.step();
      });
  }),

  early: crowded("an early scope gains an operator, ahead of others", (world, count) => () => {
    const { length } = world.operators;
    const times = range(count / length, () => {
      const scope = world.early.scope();
      const ns = nsEach(length, () => {
        scope.operator(idle);
        world.scheduler.step();
      });
      scope.dispose();
      return ns;
    });
    return times.reduce((sum, ns) => sum + ns) / times.length;
  }),

  rank: crowded("an operator changes rank and runs, among idle ones", (world, count) => {
    scatterRanks(world.operators);
    return () =>
      nsEach(count, () => {
        const operator = world.pick();
        operator.rank = below(MAX_RANK);
        operator.activate();
        world.scheduler.step();
      });
  }),

  "rank-in-step": crowded(
    "an operator changes rank, among those waiting in a step",
    (world, count) => {
      scatterRanks(world.operators);
      let ns = 0;
      // This one runs first, while all the others wait.
      const mover = world.early.operator(() => {
        ns = nsEach(count, () => (world.pick().rank = below(MAX_RANK)));
      });
      return () => {
        for (const operator of [mover, ...world.operators]) operator.activate();
        world.scheduler.step();
        return ns;
      };
    },
  ),
};
