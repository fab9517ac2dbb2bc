import { describe, expect, test } from "vitest";
import { builds } from "../support/builds.ts";
import { EDGE_SEGMENTS, around, range, sortedDistinct } from "../support/paths.ts";
import { step } from "../support/queue.ts";
import { seeded } from "../support/random.ts";
import { beyond, sized } from "../support/sizes.ts";

const CHUNK = 2 ** 16;

/** Each gives the segment at `index` of a batch of `size`. */
const LOADS = {
  ascending: (_, index) => 3 * index,
  "ascending with repeats": (_, index) => index >> 1,
  descending: (_, index, size) => size - index,
  dense: (below, _, size) => below(size),
  sparse: (below) => below(2 ** 32),
  "one repeated": () => 0,
  "dense, then in order, then sparse": (below, index, size) =>
    [below(size), index, below(2 ** 26)][Math.floor((3 * index) / size)],
};

function expectExtensions(queue, prefix, segments) {
  const expected = Uint32Array.from(new Set(segments)).sort();
  queue.advance();
  const actual = queue.extensions(prefix);
  expect(actual).toBeInstanceOf(Uint32Array);
  expect([actual.length, queue.stats().active]).toEqual([expected.length, expected.length]);
  expect(actual.findIndex((segment, index) => segment !== expected[index])).toBe(-1);
}

describe.each(builds)("$name", ({ Activations }) => {
  function checkBatch(prefix, segments) {
    const queue = new Activations();
    queue.activateExtensions(prefix, segments);
    const { pending, threshold } = queue.stats();
    expect(pending).toBeLessThanOrEqual(threshold);
    expectExtensions(queue, prefix, segments);
    queue.dispose();
  }

  test.each(Object.entries(LOADS))("a batch comes out sorted and distinct: %s", (_, load) => {
    const below = seeded(1);
    const large = [...beyond(CHUNK), ...sized([], [2 * CHUNK + 1])];
    for (const size of [0, 1, 2, ...around(32, 512, 1024, 4096), ...large]) {
      checkBatch([7], Uint32Array.from(range(size, (index) => load(below, index, size))));
    }
  });

  test("chunks that are dense, in order and sparse make one batch, typed or plain", () => {
    const below = seeded(2);
    const load = LOADS["dense, then in order, then sparse"];
    const segments = range(3 * CHUNK, (index) => load(below, index, 3 * CHUNK));
    checkBatch([], segments);
    checkBatch(range(6), Int32Array.from(segments));
  });

  test("a batch is right on both sides of the density and the size that the bitmap takes", () => {
    const below = seeded(3);
    for (const size of around(32, 64)) {
      for (const top of around(1024, 2048))
        checkBatch([1], [top, ...range(size - 1, () => below(2))]);
    }
    for (const top of sized([2 ** 21 - 1, 2 ** 21], around(2 ** 21))) {
      checkBatch([1], Uint32Array.from([top, ...range(CHUNK + 9, () => below(2 ** 21))]));
    }
  });

  test("the radix sort is right for segments of every bit length", () => {
    const below = seeded(4);
    for (const bits of range(32, (index) => index + 1)) {
      for (const size of [25, 300, 2100])
        checkBatch(
          [],
          range(size, () => below(2 ** bits)),
        );
    }
  });

  test.each([
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
  ])("a view of part of a %o is a batch, and is left as it was", (Type) => {
    const below = seeded(5);
    const bits = 8 * Type.BYTES_PER_ELEMENT - Number(Type.name.startsWith("Int"));
    const values = range(100, (index) => (index === 50 ? 2 ** bits - 1 : below(2 ** bits)));
    const array = Type.from(values);
    checkBatch(Type.of(1, 2), array.subarray(3, 90));
    expect([...array]).toEqual(values);
  });

  test("under a prefix of any length, batches and single paths make one active set", () => {
    const below = seeded(6);
    const queue = new Activations({ minThreshold: 16 });
    for (const length of [...range(14), 254, 255]) {
      for (const filler of [1, 200, 2 ** 31]) {
        const prefix = range(length, () => filler);
        const paths = [];
        for (let round = 0; round < 3; round++) {
          const segments = [...EDGE_SEGMENTS, ...range(20, () => below(300))];
          if (round === 1) segments.sort((a, b) => a - b);
          const singles = [prefix, [...prefix, below(300)], [below(3)]];
          queue.activateExtensions(prefix, segments);
          for (const path of singles) queue.activate(path);
          paths.push(...singles, ...segments.map((segment) => [...prefix, segment]));
        }
        expect(step(queue).map(String)).toEqual(sortedDistinct(paths).map(String));
      }
    }
  });

  test("batches in order may follow, touch, overlap or precede one another", () => {
    for (const start of [0, 50, 148, 149, 150, 151]) {
      const queue = new Activations();
      const batches = [50, start].map((first) => range(100, (index) => first + index));
      for (const batch of batches) queue.activateExtensions([1], batch);
      expectExtensions(queue, [1], batches.flat());
    }
  });

  test("extensions lists a segment once, however many paths lie under it, in an array of its own", () => {
    const queue = new Activations();
    const segments = range(CHUNK + 1);
    queue.activateExtensions([1], segments);
    for (const segment of [0, CHUNK - 1, CHUNK]) {
      queue.activateExtensions([1, segment], [0, 2 ** 32 - 1]);
    }
    queue.advance();
    const [all, few, none] = [[1], [1, 0], [2]].map((prefix) => queue.extensions(prefix));
    queue.activateExtensions([1], [9, 8, 7]);
    expect(all.join()).toBe(segments.join());
    expect([few, none]).toEqual([Uint32Array.of(0, 2 ** 32 - 1), new Uint32Array(0)]);
    expect([all.buffer.byteLength, few.buffer.byteLength]).toEqual([4 * all.length, 8]);
  });
});
