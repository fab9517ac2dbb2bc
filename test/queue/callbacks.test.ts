// What a query's callback may do, on each of the routes that a query can take.

import { describe, expect, test } from "vitest";
import { builds } from "../support/builds.ts";
import { scenario } from "../support/host.ts";
import { growMemory, linearBytes } from "../support/linear-memory.ts";
import { range } from "../support/paths.ts";
import { active, extensions, step } from "../support/queue.ts";

const SETS = [
  { set: "a tiny set", prefix: [1], size: 4, tail: [] },
  { set: "several batches", prefix: [1], size: 300, tail: [] },
  { set: "long paths", prefix: range(12), size: 300, tail: [2] },
];

describe.each(builds)("$name", ({ name, Activations }) => {
  describe.each(SETS)("over $set", ({ prefix, size, tail }) => {
    const paths = range(size, (i) => [...prefix, i, ...tail]);

    /** Runs both queries on fresh queues, with `effect` in the callback. Returns what they did. */
    function query(effect) {
      return ["forExtensions", "forEachActive"].map((call) => {
        const queue = new Activations({ minThreshold: 2 });
        step(queue, paths);
        const seen = [];
        const action = (item) => effect(queue, seen.push(item));
        try {
          if (call === "forEachActive") queue.forEachActive(action);
          else queue.forExtensions(prefix, action);
          return { queue, seen };
        } catch (error) {
          return { queue, seen, error };
        }
      });
    }

    function expectUndisturbed(effect) {
      const results = query(effect);
      expect(results.map(({ seen, error }) => error ?? seen)).toEqual([range(size), paths]);
      return results;
    }

    test("a callback may activate, for the next step", () => {
      for (const { queue } of expectUndisturbed((queue, count) => queue.activate([9, count]))) {
        expect(step(queue)).toEqual(range(size, (i) => [9, i + 1]));
      }
    });

    test("a callback may compact", () => {
      const compactRepeats = (queue) => {
        for (let i = 0; i < 2; i++) queue.activate([9]);
        queue.compact();
      };
      for (const { queue } of expectUndisturbed(compactRepeats)) {
        expect([queue.stats().pending, step(queue)]).toEqual([1, [[9]]]);
      }
    });

    test("a callback may query again", () => {
      expectUndisturbed((queue, count) => {
        if (count % 64 > 2) return;
        expect([extensions(queue, []), extensions(queue, prefix), active(queue)]).toEqual([
          [prefix[0]],
          range(size),
          paths,
        ]);
      });
    });

    if (name !== "pure") {
      test("a callback may grow the heap through another queue", () => {
        const growths = [];
        expectUndisturbed((_, count) => {
          if (count !== 2) return;
          const before = linearBytes();
          growMemory(Activations);
          growths.push(linearBytes() > before);
        });
        expect(growths).toEqual([true, true]);
      });
    }

    test("a callback may throw, and the queue answers as before", () => {
      for (const { queue, seen, error } of query(() => expect.unreachable("mine"))) {
        expect([seen.length, error.message, extensions(queue, prefix)]).toEqual([
          1,
          expect.stringContaining("mine"),
          range(size),
        ]);
      }
    });

    test.each(["advance", "dispose"])(
      "a callback that calls %s ends the iteration with an error",
      (call) => {
        for (const at of [1, size]) {
          for (const { seen, error } of query((queue, count) => count === at && queue[call]())) {
            expect([seen.length, error?.message]).toEqual([
              at,
              expect.stringContaining("discarded the active set"),
            ]);
          }
        }
      },
    );
  });

  test("a recursive walk reaches the bottom of a tree that is wide at all 256 levels", () => {
    const queue = new Activations();
    const paths = range(256).flatMap((depth) => range(130, (i) => [...range(depth, () => 0), i]));
    step(queue, paths);
    let visited = 0;
    const path = [];
    const walk = () =>
      queue.forExtensions(path, (segment) => {
        visited++;
        path.push(segment);
        walk();
        path.pop();
      });
    walk();
    expect(visited).toBe(paths.length);
  });

  test("queries work after endless recursion, whichever stack runs out first", () => {
    const queue = new Activations();
    step(
      queue,
      range(200, (i) => [i]),
    );
    const recurse = () => queue.forExtensions([], recurse);
    expect(recurse).toThrow(RangeError);
    expect(extensions(queue, [])).toEqual(range(200));
  });
});

test("endless recursion ends in the kernel's own RangeError, if the engine's stack holds", async () => {
  expect(await scenario("memory", ["recursion"], ["--stack-size=4000"])).toEqual({
    error: "RangeError: forExtensions: callbacks are nested too deeply",
    afterwards: range(200),
  });
});

test.each(["wasm", "pure"])("%s: queries nest as deep as the manual promises", async (entry) => {
  expect(await scenario("memory", ["nesting", entry, 1000])).toBe(1000);
});
