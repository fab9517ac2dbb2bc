import { describe, expect, test } from "vitest";
import { builds } from "../support/builds.ts";
import { SHAPES, range } from "../support/paths.ts";
import { step } from "../support/queue.ts";
import { seeded } from "../support/random.ts";

describe.each(builds)("$name", ({ name, Activations }) => {
  test("a new queue is empty, holds no storage and names its backend", () => {
    const queue = new Activations();
    const zeros = {
      pending: 0,
      active: 0,
      timers: 0,
      lastCompacted: 0,
      compactions: 0,
      entriesCompacted: 0,
      bytes: 0,
    };
    expect(queue.stats()).toEqual({ ...zeros, threshold: 4096 });
    expect([queue.backend, queue.fallbackReason]).toEqual([
      name === "pure" ? "js" : "wasm",
      undefined,
    ]);
  });

  test.each([[[1]], [range(20)]])(
    "it compacts one past the threshold, and not at it: %j",
    (path) => {
      const queue = new Activations({ minThreshold: 10 });
      // In the later rounds, the storage is already there.
      for (let round = 0; round < 3; round++) {
        for (let i = 0; i < 10; i++) queue.activate(path);
        expect(queue.stats()).toMatchObject({ pending: 10, compactions: round });
        queue.activate(path);
        expect(queue.stats()).toMatchObject({
          pending: 1,
          lastCompacted: 1,
          entriesCompacted: 11 * (round + 1),
        });
        queue.advance();
      }
    },
  );

  test("the threshold follows the latest compaction or advance, both ways", () => {
    const queue = new Activations({ minThreshold: 4, growthFactor: 1.5 });
    step(
      queue,
      range(101, (i) => [i]),
    );
    const { compactions } = queue.stats();
    for (let i = 0; i < 151; i++) queue.activate([0]);
    expect(queue.stats()).toMatchObject({ threshold: 151.5, pending: 151, compactions });
    queue.activate([0]);
    expect(queue.stats()).toMatchObject({ threshold: 4, pending: 1, compactions: compactions + 1 });
  });

  test("a factor of Infinity never compacts before advance", () => {
    const queue = new Activations({ growthFactor: Infinity, minThreshold: 1 });
    for (let i = 0; i < 10_000; i++) queue.activate([1]);
    expect(queue.stats()).toMatchObject({ threshold: Infinity, pending: 10_000, compactions: 0 });
    expect(step(queue)).toEqual([[1]]);
  });

  test("compact collapses repeats now, and gives back spare storage", () => {
    const queue = new Activations();
    for (let i = 0; i < 3000; i++) queue.activate([i % 3]);
    queue.compact();
    expect(queue.stats()).toMatchObject({ pending: 3, compactions: 1, entriesCompacted: 3000 });
    expect(queue.stats().bytes).toBeLessThanOrEqual(40);
    expect(step(queue, [[3]])).toEqual([[0], [1], [2], [3]]);
  });

  test.each([1.25, 2, 4])(
    "at factor %d, pending and the work of compaction stay within their bounds",
    (growthFactor) => {
      const below = seeded(4);
      const sources = [...Object.values(SHAPES), (_, i) => [i], (_, i) => [i >> 3]];
      for (const source of sources) {
        const queue = new Activations({ growthFactor, minThreshold: 1 });
        let breaches = 0;
        for (let count = 1; count <= 20_000; count++) {
          queue.activate(source(below, count));
          if (below(5000) === 0) queue.advance();
          const { pending, threshold, entriesCompacted } = queue.stats();
          if (pending > threshold || entriesCompacted > (growthFactor / (growthFactor - 1)) * count)
            breaches++;
        }
        expect(breaches).toBe(0);
        expect(queue.stats().compactions).toBeGreaterThan(0);
      }
    },
  );
});
