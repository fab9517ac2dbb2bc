// Sorting, deduplication and prefix search, at and around each of the kernel's cut-offs.

import { describe, expect, test } from "vitest";
import { builds } from "../support/builds.ts";
import {
  EDGE_SEGMENTS,
  SHAPES,
  around,
  extensionsIn,
  range,
  sortedDistinct,
  spell,
} from "../support/paths.ts";
import { active, extensions, step } from "../support/queue.ts";
import { seeded } from "../support/random.ts";
import { FULL_SIZE, beyond, sized } from "../support/sizes.ts";

const SCRATCH_KEYS = 131_072;

/** Checks the active set after one step of `paths`, and every prefix of a sample of them. */
function expectStep(queue, paths, samples = 20) {
  const expected = sortedDistinct(paths);
  // Spelled, since comparing arrays this long one by one is slow.
  expect(
    step(queue, paths).map(spell).join("/") === expected.map(spell).join("/"),
    `${paths.length} paths`,
  ).toBe(true);
  for (const path of paths.slice(0, samples)) {
    for (let length = 0; length <= path.length; length++) {
      const prefix = path.slice(0, length);
      expect(extensions(queue, prefix).join()).toBe(extensionsIn(expected, prefix).join());
    }
  }
}

describe.each(builds)("$name", ({ name, Activations }) => {
  test("order is numeric, segment by segment, a prefix before its extensions", () => {
    const sorted = [[], [0], [0, 0], [0, 2], [0, 10], [2], [10], [2 ** 31], [2 ** 32 - 1]];
    expect(step(new Activations(), [...sorted, ...sorted].reverse())).toEqual(sorted);
  });

  test("forExtensions lists each next segment once, and nothing for a leaf or a stranger", () => {
    const queue = new Activations();
    step(queue, [[1], [1, 5, 0], [1, 5, 1], [1, 3], [2, 9]]);
    expect([[], [1], [1, 5], [1, 3], [0], [3]].map((prefix) => extensions(queue, prefix))).toEqual([
      [1, 2],
      [3, 5],
      [0, 1],
      [],
      [],
      [],
    ]);
  });

  test("queries see the active set only, whatever is compacted", () => {
    const queue = new Activations({ minThreshold: 1 });
    step(queue, [[1]]);
    for (let i = 0; i < 100; i++) queue.activate([2, i]);
    queue.compact();
    expect([active(queue), extensions(queue, []), extensions(queue, [2])]).toEqual([
      [[1]],
      [1],
      [],
    ]);
  });

  test("advance discards the active set", () => {
    const queue = new Activations();
    step(queue, [[1], range(20)]);
    expect([step(queue), extensions(queue, [])]).toEqual([[], []]);
  });

  test("every pair of segment widths works at every offset in and across a key", () => {
    const pairs = EDGE_SEGMENTS.flatMap((a) => EDGE_SEGMENTS.map((b) => [a, b]));
    for (let offset = 0; offset <= 9; offset++) {
      const paths = pairs.map((pair) => [...range(offset), ...pair]);
      expectStep(new Activations(), paths.reverse(), paths.length / sized(20, 4));
    }
  });

  test("a lone path of any width is found, by the scan of tiny sets too", () => {
    const queue = new Activations();
    for (const segment of EDGE_SEGMENTS) {
      for (let offset = 0; offset <= 8; offset++)
        expectStep(queue, [[...range(offset), segment, 3]]);
      expectStep(queue, [
        [200, segment],
        [200, segment, 1],
        [200, 1, segment],
      ]);
    }
  });

  test.each([0, 127, 2 ** 32 - 1])(
    "every length up to 256 of segment %i stays distinct",
    (segment) => {
      const paths = range(257, (length) => range(256 - length, () => segment));
      expectStep(new Activations(), [...paths, ...paths], 1);
    },
  );

  test("long paths that part at every depth are sorted without a deep stack", () => {
    const paths = range(256 * sized(2, 40), (i) =>
      range(256, (depth) => (depth === i % 256 ? i : 2 ** 32 - 1)),
    );
    expectStep(new Activations(), paths, 0);
  });

  test.each(Object.keys(SHAPES))("%s paths sort at every small cut-off, in any order", (shape) => {
    const below = seeded(1);
    const queue = new Activations();
    for (const size of [...around(2, 8, 16, 32, 64, 128, 256), ...beyond(1024, 2048, 4096)]) {
      const paths = range(size, () => SHAPES[shape](below));
      expectStep(queue, paths, 3);
      expectStep(queue, sortedDistinct(paths), 0);
      expectStep(queue, sortedDistinct(paths).reverse(), 0);
    }
  });

  test("extensions come whole across batches, from short paths, long ones and both", () => {
    const queue = new Activations();
    const tails = [() => [], () => range(10), (i) => range(i % 2 ? 10 : 0)];
    for (const size of around(128, 256)) {
      for (const prefix of [[], range(7), range(8), range(9)]) {
        for (const tail of tails)
          expectStep(
            queue,
            range(size, (i) => [...prefix, i, ...tail(i)]),
            1,
          );
      }
    }
  });

  test("repeats collapse on both sides of the filter's limit", () => {
    const below = seeded(2);
    for (const distinct of beyond(16_384)) {
      const paths = range(distinct, (i) => [(i * 7919) % 100_003]);
      const runs = paths.flatMap((path) => [path, path]);
      expectStep(new Activations(), [...runs, ...range(40_000, () => paths[below(distinct)])], 0);
    }
  });

  // The pure store has no scratch, and the debug kernel takes long over loads that fill it.
  if (name === "pure" || (name === "debug" && !FULL_SIZE)) return;

  test("new keys merge with the old, however many scratchfuls they are", () => {
    const larger = sized([], [3 * SCRATCH_KEYS, ...around(16 * SCRATCH_KEYS)]);
    for (const size of [...around(SCRATCH_KEYS), ...larger]) {
      const queue = new Activations({ growthFactor: Infinity });
      for (let i = 0; i < size + 1000; i += 3) queue.activate([i]);
      queue.compact();
      for (let i = 0; i < size; i++) queue.activate([(i * 1_000_003) % size]);
      queue.advance();
      const expected = range(size + 1000).filter((i) => i < size || i % 3 === 0);
      expect(extensions(queue, []).join() === expected.join(), `${size} new keys`).toBe(true);
      queue.dispose();
    }
  });

  if (FULL_SIZE) {
    test("more keys or records than the scratch holds still sort", () => {
      const below = seeded(3);
      const queue = new Activations({ growthFactor: Infinity });
      for (const size of around(SCRATCH_KEYS))
        expectStep(
          queue,
          range(size, () => SHAPES.sparse(below)),
          1,
        );
      expectStep(
        queue,
        range(SCRATCH_KEYS + 1, () => range(2, () => below(2 ** 32))),
        0,
      );
      expectStep(
        queue,
        range(SCRATCH_KEYS + 100, (i) => (i < 50 ? [below(100)] : [100, below(2 ** 20)])),
        0,
      );
    });
  }
});
