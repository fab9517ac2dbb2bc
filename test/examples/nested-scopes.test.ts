import { Activations } from "activation-queue";
import { Activations as PureActivations } from "activation-queue/pure";
import { expect, test } from "vitest";
import { jobs, runJobs } from "../../bench/worker/loads.ts";
import { SortedArrayQueue } from "../../bench/worker/sorted-array.ts";
import * as pattern from "../../examples/patterns/nested-scopes.ts";
import { onClock } from "../support/queue.ts";

const ascending = (nodes) => [...nodes].sort((a, b) => a - b);

function reachable({ edges, bursts }) {
  const seen = new Set(bursts.flat());
  for (const node of seen) for (const next of edges[node]) seen.add(next);
  return ascending(seen);
}

test.each([0, 1, 7, 20])(
  "%i scopes deep, all three queues run the operators in one order, and reach the right nodes",
  (depth) => {
    const work = jobs(140, depth, 60);
    const [main, ...others] = [Activations, PureActivations, SortedArrayQueue].map((Queue) => {
      const runs = [];
      const reached = runJobs(pattern, Queue, work, (path) => runs.push(path.join(".")));
      return { order: runs.join(" "), reached };
    });
    expect(others).toEqual([main, main]);
    // Every tenth dataflow is dropped halfway.
    const isKept = (_, index) => index % 10 !== 9;
    expect(main.reached.filter(isKept).map(ascending)).toEqual(work.filter(isKept).map(reachable));
    expect(main.reached.flat().length).toBeLessThan(work.flatMap(reachable).length);
  },
);

test("a dataflow that is dropped with activations and a timer pending never runs again", () => {
  const { queue, clock } = onClock(Activations);
  const runs = [];
  const root = new pattern.Scope(queue, [], (path) => runs.push(path));
  const { dataflow } = pattern.reachability(root, jobs(1, 7, 60)[0]);
  pattern.step(root);
  expect(queue.stats()).toMatchObject({ pending: 1, timers: 1 });
  root.drop(dataflow);
  runs.length = 0;
  clock.time = 1000;
  pattern.step(root);
  expect([runs, queue.pendingIn()]).toEqual([[], undefined]);
});
