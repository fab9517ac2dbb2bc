import { describe, expect, test } from "vitest";
import { builds } from "../support/builds.ts";
import { isSettled } from "../support/host.ts";
import { growMemory } from "../support/linear-memory.ts";
import { range, sortedDistinct } from "../support/paths.ts";
import { active, step } from "../support/queue.ts";
import { seeded } from "../support/random.ts";

const CHUNK = 2 ** 16;
const RULE = "must be an integer in [0, 2^32), got";

describe.each(builds)("$name", ({ Activations, CapacityError }) => {
  test("a bad segment anywhere is named by its index and value, and nothing is stored", () => {
    const queue = new Activations();
    const cases = [
      [Array, -1, RangeError, "-1"],
      [Array, 0.5, RangeError, "0.5"],
      [Array, 2 ** 32, RangeError, "4294967296"],
      [Array, "1", TypeError, '"1"'],
      [Array, undefined, TypeError, "undefined"],
      [Int8Array, -128, RangeError, "-128"],
      [Int16Array, -1, RangeError, "-1"],
      [Int32Array, -(2 ** 31), RangeError, "-2147483648"],
    ];
    for (const [Type, bad, Kind, shown] of cases) {
      for (const size of [1, 2, 31, CHUNK + 1]) {
        for (const index of [0, Math.max(size - 2, 0), size - 1]) {
          const segments = new Type(size).fill(1);
          segments[index] = bad;
          expect(() => queue.activateExtensions([1], segments)).toThrow(
            new Kind(`activateExtensions: segments[${index}] ${RULE} ${shown}`),
          );
        }
      }
    }
    expect([queue.stats().pending, step(queue)]).toEqual([0, []]);
  });

  test("a batch of the wrong kind, or a prefix that cannot be extended, is refused", () => {
    const queue = new Activations();
    const detached = Uint32Array.of(1);
    structuredClone(detached, { transfer: [detached.buffer] });
    for (const bad of [
      undefined,
      1,
      "1",
      new Set([1]),
      Float64Array.of(1),
      BigInt64Array.of(1n),
      detached,
    ]) {
      expect(() => queue.activateExtensions([], bad)).toThrow(/^activateExtensions: segments /);
    }
    expect(() => queue.activateExtensions([-1], [])).toThrow("activateExtensions: path[0]");
    expect(() => queue.activateExtensions(range(256), [1])).toThrow("at most 255");
    expect(() => queue.extensions([0.5])).toThrow("extensions: path[0]");
    expect([queue.extensions(range(256)).length, queue.hasPending]).toEqual([0, false]);
  });

  test.each(["prefix", "segments"])(
    "a getter in the %s may use the queue, and grow memory",
    (where) => {
      const queue = new Activations();
      const parts = { prefix: range(12), segments: range(40, (index) => 39 - index) };
      const expected = range(40, (segment) => [...range(12), segment]);
      const value = parts[where][5];
      Object.defineProperty(parts[where], 5, {
        get() {
          queue.activateExtensions(range(20), range(100).reverse());
          queue.advance();
          queue.extensions(range(20));
          growMemory(Activations);
          return value;
        },
      });
      queue.activateExtensions(parts.prefix, parts.segments);
      expect(step(queue)).toEqual(expected);
    },
  );

  test("a disposed queue checks a batch, and ignores it", () => {
    const queue = new Activations();
    queue.dispose();
    queue.activateExtensions([1], [1, 2]);
    expect(() => queue.activateExtensions([1], Int8Array.of(-1))).toThrow(RangeError);
    expect([step(queue), queue.extensions([1]).length, queue.stats().bytes]).toEqual([[], 0, 0]);
  });

  test.each([0, 12])(
    "a batch that a full queue refused can be sent again, under %i segments",
    (length) => {
      const queue = new Activations({ maxBytes: 16_384 });
      const prefix = range(length);
      const segments = range(60).reverse();
      // Fills the queue to within a few entries, whatever their size.
      const probe = new Activations({ maxBytes: 16_384 });
      expect(() => probe.activateExtensions(prefix, range(5000))).toThrow(CapacityError);
      const others = range(probe.stats().pending - 10, (index) => 60 + index);
      queue.activateExtensions(prefix, others);

      expect(() => queue.activateExtensions(prefix, segments)).toThrow(
        "activateExtensions: the queue is full",
      );
      expect(() => queue.activateExtensions(prefix, [0])).toThrow(CapacityError);
      queue.activateExtensions(prefix, []);
      queue.advance();
      expect([...queue.extensions(prefix)].filter((segment) => segment >= 60)).toEqual(others);
      queue.activateExtensions(prefix, segments);
      expect(step(queue)).toEqual(range(60, (segment) => [...prefix, segment]));
    },
  );

  test("a dense batch that is refused halfway leaves nothing for the next one to find", () => {
    const small = new Activations({ maxBytes: 256 });
    const dense = Uint32Array.from(range(3 * CHUNK)).reverse();
    expect(() => small.activateExtensions([], dense)).toThrow(CapacityError);
    const queue = new Activations();
    queue.activateExtensions([], dense.map((segment) => segment | 1).subarray(0, CHUNK));
    queue.advance();
    expect(queue.stats().active).toBe(CHUNK / 2);
  });

  test("repeats never fill a small queue, however long the batch", () => {
    const queue = new Activations({ maxBytes: 4096 });
    queue.activateExtensions(
      [],
      range(3 * CHUNK, (index) => (index % 20) * 2 ** 22),
    );
    expect(step(queue)).toEqual(range(20, (index) => [index * 2 ** 22]));
  });

  test.each([1.25, 2, 4])(
    "at factor %d, batches keep the threshold and the amortized bound",
    (growthFactor) => {
      const below = seeded(8);
      const queue = new Activations({ growthFactor, minThreshold: 16 });
      let sent = 0;
      for (let round = 0; round < 200; round++) {
        const segments = range(below(600), () => below(20 * round + 1));
        queue.activateExtensions([below(2)], segments);
        sent += segments.length;
        const { pending, threshold, entriesCompacted } = queue.stats();
        expect(pending).toBeLessThanOrEqual(threshold);
        expect(entriesCompacted).toBeLessThanOrEqual((sent * growthFactor) / (growthFactor - 1));
      }
      expect(queue.stats().compactions).toBeGreaterThan(3);
    },
  );

  test("a batch wakes a parked queue, even if it is refused halfway; an empty one does not", async () => {
    const queue = new Activations({ maxBytes: 256 });
    const first = queue.park();
    queue.activateExtensions([1], new Uint32Array(0));
    expect(await isSettled(first)).toBe(false);
    queue.activateExtensions([1], [2]);
    expect([await isSettled(first), step(queue)]).toEqual([true, [[1, 2]]]);
    const second = queue.park();
    expect(() => queue.activateExtensions([1], range(100))).toThrow(CapacityError);
    expect(await isSettled(second)).toBe(true);
  });

  test("forEachActive lists any number of paths, on both sides of each batch that it decodes", () => {
    const queue = new Activations();
    for (const length of [0, 1, 9, 255]) {
      for (const count of length === 255
        ? range(6)
        : [50, 51, 52, 169, 170, 171, 254, 255, 256, 511]) {
        const paths = range(count, (index) => [...range(length), index]);
        expect(step(queue, paths).join(" ")).toBe(paths.join(" "));
      }
    }
  });

  test("its callback may query, send batches, compact and grow memory, between any two paths", () => {
    const queue = new Activations();
    const paths = sortedDistinct(range(900, (index) => [index >> 1, ...range(index % 2 ? 11 : 0)]));
    step(queue, [...paths, ...paths]);
    const seen = [];
    queue.forEachActive((path) => {
      seen.push(path);
      expect([...queue.extensions(path.slice(0, 1))]).toEqual([0]);
      queue.activateExtensions([1], [3, 2, 1]);
      if (seen.length % 100 === 0) queue.compact();
      if (seen.length % 400 === 0) {
        growMemory(Activations);
        expect(active(queue)).toEqual(paths);
      }
    });
    expect(seen).toEqual(paths);
  });
});
