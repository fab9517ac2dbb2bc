// The loads of the `queue` suite: recorded traces of Timely, and synthetic loads in their format.

import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readTrace } from "../../examples/replay/trace.ts";
import { keyed, range } from "../collections.ts";
import { scatter, seeded } from "../random.ts";
import { order } from "./map.ts";
import type { Segments } from "./queue.ts";

/** An `activate`, a handle's `activate` or a `forExtensions`, on the path at an index; or an `advance`. */
type Event = readonly ["a" | "h" | "x", number, ...unknown[]] | readonly ["v", ...unknown[]];

export interface Workload {
  paths: readonly Segments[];
  events: readonly Event[];
  /** Each replay gets a new queue, so that none has seen the paths before. */
  startsEmpty?: boolean;
}

type Draw = (step: number) => number[];

interface Style {
  kind?: "a" | "h";
  startsEmpty?: boolean;
  /** Only one step in this many activates anything. */
  period?: number;
}

const below = seeded(1);

/** Each step activates `size` drawn paths, advances, and walks the active scopes as a runtime does. */
function workload(steps: number, size: number, draw: Draw, style: Style = {}): Workload {
  const { kind = "a", startsEmpty = false, period = 1 } = style;
  const paths: Segments[] = [];
  const known = new Map<string, number>();
  const intern = (path: Segments): number => {
    const key = path.join();
    if (!known.has(key)) known.set(key, paths.push(path) - 1);
    return known.get(key)!;
  };
  const events = range(steps, (step): Event[] => {
    const drawn = range(step % period === 0 ? size : 0, () => intern(draw(step)));
    const scopes = new Set([intern([])]);
    for (const index of new Set(drawn)) {
      paths[index].forEach((_, depth, path) => scopes.add(intern(path.slice(0, depth))));
    }
    return [
      ...drawn.map((index): Event => [kind, index]),
      ["v"],
      ...[...scopes].sort((a, b) => order(paths[a], paths[b])).map((scope): Event => ["x", scope]),
    ];
  });
  return { paths, events: events.flat(), startsEmpty };
}

function grid(...sizes: number[]): Draw {
  return () => sizes.map((size) => below(size));
}

/** Operators in 100 scopes, 10 to 25 levels down a tree that branches all the way. */
function deepTree(): Draw {
  const scopes: number[][] = [[]];
  for (let i = 1; i < 200; i++)
    scopes.push([...scopes[i - 1 - below(Math.min(i, 20))], below(300)]);
  return () => [...scopes[199 - below(100)], below(40)];
}

/** One long step, in which few paths are activated many times. */
const storms = {
  "storm-handles": () => workload(1, 100_000, grid(10, 10, 10), { kind: "h" }),
  "storm-paths": () => workload(1, 100_000, grid(10, 10, 10)),
  "storm-hashed": () => workload(1, 200_000, () => [0, scatter(below(10_000))]),
};

/** Storms of paths that are too long for a key. */
const deep = {
  "depth-10": () => workload(1, 200_000, grid(20, 1, 2, 1, 1, 2, 1, 1, 1, 12)),
  "depth-12": () => workload(1, 200_000, grid(100, 2, 1, 1, 3, 1, 1, 2, 1, 1, 1, 10)),
  "depth-20": () => workload(1, 200_000, grid(50, 1, 1, 2, ...range(14, () => 1), 2, 50)),
};

/** Short paths with few repeats, in steps of every size. */
const steps = {
  "steps-of-4": () => workload(10_000, 4, grid(100, 100)),
  "steps-of-1k": () => workload(90, 1000, grid(20, 5, 1000)),
  "step-of-100k": () => workload(1, 100_000, grid(1000, 10, 100)),
  nested: () =>
    workload(9, 10_000, () => [below(40), ...range(below(5), () => 1 + below(2)), 3 + below(60)]),
  churn: () =>
    workload(100, 1000, (step) => [20 * step + below(40), below(50)], { startsEmpty: true }),
  "sparse-ids": () => workload(2, 50_000, grid(16, 2 ** 30), { startsEmpty: true }),
};

/** Kinds of work that the means of the others would hide. */
const special = {
  "long-paths": () => workload(20, 5000, deepTree()),
  // A worker that waits on its peers, and keeps stepping.
  "empty-steps": () => workload(50_000, 2, grid(4, 30), { period: 200 }),
};

const TRACES = fileURLToPath(new URL("../../test/traces/", import.meta.url));
const traces = keyed(
  readdirSync(TRACES).flatMap((file) => /^(.+)\.json\.gz$/.exec(file)?.[1] ?? []),
  (name) => () => readTrace(`${TRACES}${name}.json.gz`),
);

export const LOADS = { storms, deep, steps, traces, special };
