// Jobs for the worker of examples/patterns/nested-scopes.ts, and the loop that runs them to their end.

import type * as Pattern from "../../examples/patterns/nested-scopes.ts";
import { range } from "../collections.ts";
import { seeded } from "../random.ts";

export type WorkerQueue = new (options: {
  now: () => number;
}) => Pattern.Queue & { pendingIn(): number | undefined; dispose?(): void };

/** Every tenth dataflow is dropped after this many steps, with work and timers pending. */
const STEPS_BEFORE_DROP = 12;

/** Sparse graphs, in which a search takes many rounds, and each round has only a few nodes. */
export function jobs(dataflows: number, depth: number, nodes: number): Pattern.Job[] {
  const below = seeded(1);
  return range(dataflows, () => ({
    edges: range(nodes, () => range(below(3), () => below(nodes))),
    bursts: range(nodes / 10, () => range(4, () => below(nodes))),
    depth,
  }));
}

export const LOADS = {
  worker: {
    "4-shallow": () => jobs(4, 1, 5000),
    "200-shallow": () => jobs(200, 1, 300),
    "200-of-7-scopes": () => jobs(200, 7, 300),
  },
};

/** Builds the dataflows, and steps until they are done. A step takes a millisecond of the clock. */
export function runJobs(
  { Scope, reachability, step }: typeof Pattern,
  Queue: WorkerQueue,
  work: Pattern.Job[],
  onRun?: (path: readonly number[]) => void,
): number[][] {
  let time = 0;
  const queue = new Queue({ now: () => time });
  const root = new Scope(queue, [], onRun);
  const built = work.map((job) => reachability(root, job));
  for (; queue.pendingIn() !== undefined; time++) {
    step(root);
    if (time !== STEPS_BEFORE_DROP) continue;
    for (let index = 9; index < built.length; index += 10) root.drop(built[index].dataflow);
  }
  queue.dispose?.();
  return built.map(({ reached }) => reached);
}
