// Random programs over several queues, for fast-check. machine.ts runs them.

import fc from "fast-check";
import { EDGE_SEGMENTS, SHAPES, range } from "./paths.ts";

export const QUEUES = 3;

const weighted = (...pairs) =>
  fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));

const segment = weighted(
  [6, fc.nat(2)],
  [2, fc.constantFrom(...EDGE_SEGMENTS)],
  [1, fc.integer({ min: 0, max: 2 ** 32 - 1 })],
);
const stem = weighted(
  [6, fc.constant(0)],
  [3, fc.nat(12)],
  [1, fc.integer({ min: 250, max: 252 })],
);
const path = fc
  .tuple(stem, fc.array(segment, { maxLength: 4 }))
  .map(([length, tail]) => [...range(length, () => 1), ...tail]);
const ms = weighted(
  [8, fc.nat(40).map((quarters) => quarters / 4)],
  [1, fc.constantFrom(-1, 2 ** 31, Infinity)],
);
const options = fc.record({
  growthFactor: fc.constantFrom(1.25, 2, 4, Infinity),
  minThreshold: fc.constantFrom(1, 7, 100, 4096),
});

const operation = (kind, fields) =>
  fc.record({ kind: fc.constant(kind), target: fc.nat(QUEUES - 1), ...fields });

/** Operations, whose queries run others from their callbacks down to `depth` levels. */
function operations(depth, maxBurst, maxLength) {
  const count = weighted([4, fc.nat(80)], [1, fc.nat(maxBurst)]);
  const inner = depth > 0 ? operations(depth - 1, maxBurst, 3) : fc.constant([]);
  const callback = {
    inner,
    at: fc.constantFrom(0, 0, 1, 127, 128),
    throws: weighted([5, fc.constant(false)], [1, fc.constant(true)]),
  };
  const any = weighted(
    [10, operation("activate", { path, typed: fc.boolean() })],
    [
      5,
      operation("burst", { seed: fc.nat(), count, shape: fc.constantFrom(...Object.keys(SHAPES)) }),
    ],
    [4, operation("handle", { path })],
    [2, operation("activateAfter", { path, ms })],
    [2, operation("activateWithin", { path, ms })],
    [2, operation("debounce", { path, ms })],
    [3, operation("batch", { path, segments: fc.array(segment), typed: fc.boolean() })],
    [1, operation("cancelTimers", { path })],
    [2, operation("tick", { ms: fc.integer({ min: -2, max: 9 }) })],
    [7, operation("advance")],
    [2, operation("compact")],
    [1, operation("refuse", { path, bad: fc.constantFrom(-1, 0.5, 2 ** 32, NaN, "1", undefined) })],
    [1, operation("dispose", { options })],
    [
      6,
      operation("forExtensions", { path, pick: fc.option(fc.nat()), cut: fc.nat(14), ...callback }),
    ],
    [2, operation("forEachActive", callback)],
  );
  return fc.array(any, { maxLength, size: "max" });
}

export function programs(maxBurst) {
  return fc.record({
    options: fc.array(options, { minLength: QUEUES, maxLength: QUEUES }),
    operations: operations(2, maxBurst, 60),
  });
}
