// Synthetic loads, in the format of the recorded traces.

import { range, sortedDistinct } from "../../test/support/paths.ts";
import { seeded } from "../../test/support/random.ts";

const below = seeded(1);

/** Each step activates `size` drawn paths, advances, and walks the active scopes as a runtime does. */
function workload(steps, size, draw, { kind = "a", startsEmpty = false } = {}) {
  const paths = [];
  const known = new Map();
  const intern = (path) =>
    known.get(path.join()) ?? (known.set(path.join(), paths.length), paths.push(path) - 1);
  const events = range(steps, (step) => {
    const drawn = range(size, () => intern(draw(step)));
    const scopes = [...new Set(drawn)].flatMap((index) =>
      paths[index].map((_, depth) => paths[index].slice(0, depth)),
    );
    return [
      ...drawn.map((index) => [kind, index]),
      ["v"],
      ...sortedDistinct(scopes).map((scope) => ["x", intern(scope)]),
    ];
  });
  return { paths, events: events.flat(), startsEmpty };
}

const grid =
  (...sizes) =>
  () =>
    range(sizes.length, (depth) => below(sizes[depth]));

/** Operators in 100 scopes, 10 to 25 levels down a tree that branches all the way. */
function deepTree() {
  const scopes = [[]];
  for (let i = 1; i < 200; i++)
    scopes.push([...scopes[i - 1 - below(Math.min(i, 20))], below(300)]);
  return () => [...scopes.at(-1 - below(100)), below(40)];
}

export const WORKLOADS = {
  "storm-handles": () => workload(1, 100_000, grid(10, 10, 10), { kind: "h" }),
  "storm-paths": () => workload(1, 100_000, grid(10, 10, 10)),
  "steps-of-4": () => workload(10_000, 4, grid(100, 100)),
  "steps-of-1k": () => workload(90, 1000, grid(20, 5, 1000)),
  "step-of-100k": () => workload(1, 100_000, grid(1000, 10, 100)),
  nested: () =>
    workload(9, 10_000, () => [below(40), ...range(below(5), () => 1 + below(2)), 3 + below(60)]),
  churn: () =>
    workload(100, 1000, (step) => [20 * step + below(40), below(50)], { startsEmpty: true }),
  "sparse-ids": () => workload(2, 50_000, grid(16, 2 ** 30), { startsEmpty: true }),
  "long-paths": () => workload(20, 5000, deepTree()),
};
