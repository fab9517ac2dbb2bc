// Records on both sides of each cut-off of assembly/repeats.ts, under a seed that makes hashes collide.

import { describe, expect, test, vi } from "vitest";
import { kernels } from "../support/builds.ts";
import { around, range, sortedDistinct } from "../support/paths.ts";
import { extensions, fill, step } from "../support/queue.ts";
import { seeded } from "../support/random.ts";
import { beyond, sized } from "../support/sizes.ts";
import { ModelledStep } from "../support/step-model.ts";

/** These make the seed 1. A record's hash then does not depend on the order of its windows. */
const WEAK_SEED = [0x9e3779b9, 0x7f4a7c15];

/** Paths made of the same five windows of eight segments, in the order that `number` picks. */
function colliding(number) {
  const windows = range(5, (window) => range(8, (at) => 8 * window + at));
  const path = [];
  for (; windows.length > 0; number = Math.floor(number / (windows.length + 1))) {
    path.push(...windows.splice(number % windows.length, 1)[0]);
  }
  return [...path, ...range(8)];
}

const SHAPES = {
  wide: (number) => [number % 3, Math.imul(number, 0x9e3779b1) >>> 0, number],
  deep: (number) => [number % 7, ...range(9 + (number % 5), () => 1), number],
  colliding,
};

describe.each(kernels)("$name", ({ Activations }) => {
  // The kernel takes its seed with the first queue.
  const random = vi.spyOn(Math, "random");
  for (const word of WEAK_SEED) random.mockReturnValueOnce(word / 2 ** 32);
  new Activations().dispose();
  const seedings = random.mock.calls.length;
  random.mockRestore();

  test("the seed is the weak one", () => expect(seedings).toBe(2));

  describe.each(Object.entries(SHAPES))("%s paths", (_, pathOf) => {
    test("collapse and sort in any number, over any number of compactions", () => {
      const below = seeded(1);
      for (const minThreshold of [1, 100, 4096]) {
        const model = new ModelledStep(new Activations({ minThreshold }));
        for (const count of [1, 2, 3, ...around(256, 512), 6000]) {
          for (const distinct of [1, 50, 10 * count]) {
            for (let i = 0; i < count; i++) model.activate(pathOf(below(distinct)));
            model.check(`${count} of ${distinct}`);
          }
        }
      }
    });

    test("fill a block of any size, and lose none", () => {
      for (let maxBytes = 160; maxBytes < 900; maxBytes += 16) {
        const queue = new Activations({ maxBytes });
        // Each comes twice, so that the nearly full block is compacted again and again.
        const accepted = fill(queue, (index) => pathOf(119 - (index >> 1)));
        expect(accepted.length).toBeGreaterThan(0);
        expect(step(queue)).toEqual(sortedDistinct(accepted));
      }
    });
  });

  test("they collapse where the table thins out, where it leaves the scratch, and past the cache", () => {
    const below = seeded(2);
    for (const count of [...beyond(2 ** 15, 2 ** 17), ...sized([], around(209_715)), 230_000]) {
      const model = new ModelledStep(new Activations({ growthFactor: Infinity }));
      for (let i = 0; i < count; i++) model.activate([1, 2 ** 31, 2 ** 14 + below(count)]);
      model.check(`${count}`);
      model.queue.dispose();
    }
  });

  test("they collapse in a block that has no byte to spare, with the table in the index's room", () => {
    const count = 2 ** 17 + 8;
    const queue = new Activations({ growthFactor: Infinity, maxBytes: 2 * 28 * count });
    const model = new ModelledStep(queue);
    for (let i = 0; i < count; i++) model.activate([1, 2 ** 31, 2 ** 14 + ((i * 7919) % 100_003)]);
    expect(queue.stats()).toMatchObject({ bytes: 28 * count, compactions: 0 });
    model.check("full");
    queue.dispose();
  });

  test("queries find their records in any order, with other queues' in between", () => {
    const below = seeded(3);
    const queues = [40, 400].map((size) => {
      const queue = new Activations();
      step(
        queue,
        range(size, (i) => [2 * (i >> 1), ...range(9), i]),
      );
      return { queue, size };
    });
    for (let turn = 0; turn < 2000; turn++) {
      const { queue, size } = queues[below(2)];
      const first = turn % 3 ? below(size + 2) : turn % size;
      const expected = first % 2 || first >= size ? [] : [first, first + 1];
      expect(extensions(queue, [first, ...range(9)])).toEqual(expected);
    }
  });
});
