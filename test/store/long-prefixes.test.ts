// Paths too long for a key: batches of them, those that come in order, and reading them back.

import { describe, expect, test } from "vitest";
import { builds } from "../support/builds.ts";
import { EDGE_SEGMENTS, around, range, sortedDistinct } from "../support/paths.ts";
import { extensions, step } from "../support/queue.ts";

const PREFIX = [3, 0, 200, 1, 2, 7, 7];

describe.each(builds)("$name", ({ Activations }) => {
  test("a batch's paths equal those sent alone, at every width and offset", () => {
    const queue = new Activations();
    for (const length of range(18)) {
      for (const filler of [0, 127, 2 ** 32 - 1]) {
        const prefix = range(length, () => filler);
        const paths = EDGE_SEGMENTS.map((segment) => [...prefix, segment]);
        queue.activateExtensions(prefix, EDGE_SEGMENTS);
        expect(step(queue)).toEqual(paths);
        expect(extensions(queue, prefix)).toEqual(EDGE_SEGMENTS);
        queue.activateExtensions(prefix, EDGE_SEGMENTS);
        expect(step(queue, paths)).toEqual(paths);
      }
    }
  });

  test("paths that ascend but for one repeat or one descent, at any place, are still compacted", () => {
    const queue = new Activations();
    const ascending = range(6, (index) => [...PREFIX, index + 1, ...range(index)]);
    for (const position of range(7)) {
      for (const intruder of [...ascending, [...PREFIX, 0], [...PREFIX, 9], [1]]) {
        const paths = ascending.toSpliced(position, 0, intruder);
        expect(step(queue, paths)).toEqual(sortedDistinct(paths));
      }
    }
  });

  test("an ordered batch keeps its size through compactions, and takes more paths after them", () => {
    const queue = new Activations({ minThreshold: 4 });
    queue.activateExtensions(PREFIX, range(100));
    queue.compact();
    const { bytes } = queue.stats();
    queue.activateExtensions(PREFIX, range(100));
    queue.compact();
    expect(queue.stats()).toMatchObject({ bytes, pending: 100 });
    expect(step(queue, [[5], [...PREFIX, 100]])).toEqual([
      ...range(101, (segment) => [...PREFIX, segment]),
      [5],
    ]);
  });

  test("a segment is listed once when the paths under it straddle the end of a frame", () => {
    const queue = new Activations();
    for (const size of around(128, 256)) {
      for (const keys of [0, 3, 128, 300]) {
        const long = range(3 * size, (i) => [i % size, ...PREFIX, Math.floor(i / size)]);
        step(queue, [...long, ...range(keys, (segment) => [segment])]);
        expect(extensions(queue, [])).toEqual(range(Math.max(size, keys)));
      }
    }
  });

  test.each(around(2 ** 16))("a batch of %i, about a chunk, comes back whole", (size) => {
    const queue = new Activations();
    const segments = new Uint32Array(size).map((_, index) => 60_000 * index);
    queue.activateExtensions(PREFIX, segments.toReversed());
    queue.advance();
    const listed = queue.extensions(PREFIX);
    expect([listed.length, listed.every((at, i) => at === segments[i])]).toEqual([size, true]);
    queue.dispose();
  });
});
