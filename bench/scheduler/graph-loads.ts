// Loads in which operators are woken by their own `activate()`.

import { range } from "../collections.ts";
import type { Graph, Load } from "./driver.ts";

const FLAT: Graph = { count: 100_000 };
const DEEP: Graph = { count: 10_000, scopeSize: 50, depth: 12 };
const RING: Graph = { count: 4, depth: 3, readers: (id) => [(id + 1) % 4] };
const CHAINS: Graph = {
  count: 10_000,
  scopeSize: 10,
  readers: (id) => (id % 10 < 9 ? [id + 1] : []),
};

export const GRAPH_LOADS: Record<string, Load> = {
  "hot-10": (runtime, { activating, hot }) => activating(runtime, FLAT, hot(5000, 10)),
  "any-10": (runtime, { activating, drawn }) => activating(runtime, FLAT, drawn(5000, 10, 1e5)),
  "any-1k": (runtime, { activating, drawn }) => activating(runtime, FLAT, drawn(100, 1000, 1e5)),
  "all-in-order": (runtime, { activating }) =>
    activating(runtime, FLAT, { steps: 1, perStep: 1e5, pick: (index) => index }),
  "all-at-random": (runtime, { activating, drawn }) =>
    activating(runtime, FLAT, drawn(1, 2e5, 1e5)),
  "few-chains": (runtime, { activating, drawn }) =>
    activating(runtime, CHAINS, drawn(5000, 2, 1000, 10)),
  "all-chains": (runtime, { activating }) =>
    activating(runtime, CHAINS, { steps: 10, perStep: 1000, pick: (index) => (index % 1000) * 10 }),
  diamonds(runtime, { activating, below, drawn }) {
    const readers = (id: number): number[] => range(id % 50 < 45 ? 2 : 0, () => id + 1 + below(5));
    return activating(runtime, { count: 10_000, scopeSize: 50, readers }, drawn(300, 20, 200, 50));
  },
  feedback: (runtime, { activating, drawn }) => activating(runtime, RING, drawn(25_000, 1, 1)),
  "deep-scopes": (runtime, { activating, drawn }) =>
    activating(runtime, DEEP, drawn(500, 100, 1e4)),
  "come-and-go"(runtime, { drive, drawn, record }) {
    let scope = runtime.scope();
    return drive(runtime, drawn(2000, 1, 1), () => {
      scope.dispose();
      scope = runtime.scope();
      for (let id = 0; id < 10; id++) scope.operator(() => record(id));
    });
  },
};

/** One scope of `count` operators, of which `active` run in each step, evenly spaced. */
export function spread(count: number, active: number): Load {
  return (runtime, { activating, below }) => {
    let start = 0;
    const pick = (index: number): number => {
      if (index % active === 0) start = below(count);
      return (start + (index * count) / active) % count;
    };
    const input = { steps: Math.ceil(50_000 / active), perStep: active, pick };
    return activating(runtime, { count, scopeSize: count }, input);
  };
}
