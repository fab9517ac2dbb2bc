import { describe, expect, test } from "vitest";
import { builds } from "../support/builds.ts";
import { range } from "../support/paths.ts";
import { active, fill, onClock, step } from "../support/queue.ts";

describe.each(builds)("$name", ({ Activations, CapacityError }) => {
  test.each([100, 1000, 4097, 100_000])(
    "a queue full at %i bytes refuses, and delivers all that it took",
    (maxBytes) => {
      for (const pathFor of [(i) => [1, i], (i) => [i, ...range(i % 5 ? 0 : 9)]]) {
        const queue = new Activations({ maxBytes });
        for (let round = 0; round < 3; round++) {
          const accepted = fill(queue, (i) => pathFor(i + 1));
          expect(accepted.length).toBeGreaterThan(maxBytes / 100);
          expect(queue.stats().bytes).toBeLessThanOrEqual(maxBytes);
          expect(step(queue)).toEqual(accepted);
        }
      }
    },
  );

  test("once full, it refuses at once, without compacting again, until the next advance", () => {
    const queue = new Activations({ maxBytes: 4096 });
    const [first] = fill(queue);
    const before = queue.stats();
    for (let i = 0; i < 100; i++) expect(() => queue.activate(first)).toThrow(CapacityError);
    expect(() => queue.activateAfter([1], 0)).toThrow(
      /^activateAfter: the queue is full.*maxBytes is 4096$/,
    );
    expect(queue.stats()).toEqual(before);
    queue.advance();
    expect(step(queue, [[1]])).toEqual([[1]]);
  });

  test.each([2, Infinity])(
    "at factor %d, repeats never fill it: it compacts instead",
    (growthFactor) => {
      const queue = new Activations({ maxBytes: 4096, growthFactor });
      for (let i = 0; i < 100_000; i++) queue.activate([i % 20]);
      expect(queue.stats().bytes).toBeLessThanOrEqual(4096);
      expect(step(queue)).toEqual(range(20, (i) => [i]));
    },
  );

  test("a path that can never fit is refused, now or for later, and others still go in", () => {
    const queue = new Activations({ maxBytes: 128 });
    queue.activate([0]);
    expect(() => queue.activate(range(200))).toThrow("can never fit");
    expect(() => queue.activateAfter(range(200), 5)).toThrow("can never fit");
    expect(step(queue, [[1]])).toEqual([[0], [1]]);
  });

  test("due timers that do not fit wait for a later advance", () => {
    const { clock, queue } = onClock(Activations, { maxBytes: 512 });
    for (let i = 0; i < 500; i++) queue.activateAfter([i], 1 + i);
    clock.time = 500;
    const delivered = [];
    while (queue.hasPending) {
      delivered.push(...step(queue));
      expect(queue.stats().bytes).toBeLessThanOrEqual(512);
    }
    expect(delivered).toEqual(range(500, (i) => [i]));
  });

  test("a source that fills the queue at every step does not keep a due timer out", () => {
    const { clock, queue } = onClock(Activations, { maxBytes: 512 });
    queue.activateAfter([7], 1);
    clock.time = 1;
    for (let round = 0; round < 2; round++) {
      fill(queue);
      queue.advance();
    }
    expect(active(queue)).toContainEqual([7]);
  });
});
