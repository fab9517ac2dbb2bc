// The routes that a compaction chooses between, just below, at and above each of their cut-offs.
// Paths are numbered in path order, so the model sorts plain numbers.

import { Activations as PureActivations } from "activation-queue/pure";
import { describe, expect, test } from "vitest";
import { kernels } from "../support/builds.ts";
import { around, range } from "../support/paths.ts";
import { seeded } from "../support/random.ts";

/**
 * Numbers paths whose codes differ in the last `bits[depth]` bits of each segment's byte, which
 * makes one run of bits for each segment that varies. Segment 63 has the code 0x40.
 */
function grid(...bits) {
  const path = bits.map(() => 0);
  return (id) => {
    for (let depth = bits.length - 1; depth >= 0; id >>>= bits[depth--]) {
      path[depth] = 63 + (id & ((1 << bits[depth]) - 1));
    }
    return path;
  };
}

/** Numbers paths that differ in too many bits for a bitmap. */
const sparse = (id) => [id >>> 12, (id & 0xfff) * 1_000_003];

/** `count` distinct numbers of `bits`, far from sorted. The least and the greatest are among them. */
function scattered(count, bits) {
  const mask = 2 ** bits - 1;
  const stride = Math.floor(0.618 * mask) | 1;
  return new Uint32Array(count).map((_, index) => {
    const id = Math.imul(index >> 1, 2 * stride) & mask;
    return index & 1 ? mask - id : id;
  });
}

const evens = (count) => new Uint32Array(count).map((_, index) => 2 * index);

const odds = (count, bits) => scattered(count, bits).map((id) => 2 * id + 1);

/** Compacts each round's paths into those of the rounds before, and checks what is left. */
function checkRounds(Activations, pathOf, ...rounds) {
  const queue = new Activations({ growthFactor: Infinity });
  const all = new Uint32Array(rounds.reduce((sum, ids) => sum + ids.length, 0));
  let sent = 0;
  for (const ids of rounds) {
    if (sent > 0) queue.compact();
    for (const id of ids) queue.activate(pathOf((all[sent++] = id)));
  }
  queue.advance();
  all.sort();
  let next = 0;
  let wrong = 0;
  queue.forEachActive((path) => {
    const id = all[next];
    const expected = pathOf(id);
    if (path.length !== expected.length || path.some((at, i) => at !== expected[i])) wrong++;
    do next++;
    while (all[next] === id);
  });
  const sizes = rounds.map((ids) => ids.length);
  expect({ wrong, next }, `rounds of ${sizes}`).toEqual({ wrong: 0, next: all.length });
  queue.dispose();
}

describe.each(kernels)("$name", ({ Activations }) => {
  const expectRounds = (...args) => checkRounds(Activations, ...args);

  describe("the bitmap", () => {
    test("keys sort on both sides of the fewest that it takes", () => {
      for (const count of around(64)) expectRounds(grid(4, 4), scattered(count, 8));
      expectRounds(grid(6), scattered(64, 6));
    });

    test("keys sort on both sides of the density that it takes", () => {
      for (const count of around(128)) expectRounds(grid(5, 6), scattered(count, 11));
      for (const count of around(1024)) expectRounds(grid(4, 0, 5, 5), scattered(count, 14));
    });

    test.each([22, 23, 24])("keys that differ in %i bits sort, where 23 fill it", (bits) => {
      expectRounds(grid(bits - 18, 6, 6, 6), scattered(2 ** (bits - 4), bits));
    });

    test("keys sort with every number of runs, wherever in the key those lie", () => {
      const below = seeded(1);
      for (const runs of range(8, (index) => index + 1)) {
        const bits = range(runs, () => Math.min(6, Math.floor(13 / runs)));
        const total = runs * bits[0];
        const ids = range(1500, () => below(2 ** total));
        const padding = range(8 - runs, () => 0);
        expectRounds(grid(...bits, ...padding), scattered(2 ** total, total));
        expectRounds(grid(...padding, ...bits), ids, ids.toReversed(), scattered(600, total));
      }
    });

    test("keys of mixed widths and lengths sort, from their first bit to their last", () => {
      const ids = scattered(8192, 13);
      expectRounds((id) => [id], ids);
      expectRounds((id) => [2 ** 28 - 8192 + id], ids);
      expectRounds((id) => [1, 1, 1, 2 ** 32 - 8192 + id], ids);
      expectRounds((id) => (id & 63 ? [id >> 6, id & 63] : [id >> 6]), ids);
    });

    test("a key that the sample misses is kept, whether or not the rest stay dense", () => {
      for (const outlier of [2 ** 10, 2 ** 24 - 1]) {
        for (const position of [1, 999]) {
          expectRounds(grid(6, 6, 6, 6), scattered(1000, 10).with(position, outlier));
        }
      }
    });

    test("new keys join the old on both sides of the share that counts as few", () => {
      for (const count of around(200)) expectRounds(grid(6, 6), evens(800), odds(count, 8));
    });

    test("a batch's marks outlast the compactions that its first paths bring on", () => {
      const queue = new Activations();
      const pathOf = grid(6, 6);
      for (const id of scattered(queue.stats().threshold - 5, 12)) queue.activate(pathOf(id));
      queue.activateExtensions([64], scattered(2 ** 17, 17));
      expect(queue.stats().compactions).toBeGreaterThan(1);
      queue.advance();
      const segments = queue.extensions([64]);
      expect([segments.length, segments.every((at, i) => at === i)]).toEqual([2 ** 17, true]);
    });
  });

  describe("the kernel's filter", () => {
    test("keys sort on both sides of looking shuffled", () => {
      for (const count of around(40, 512)) expectRounds(sparse, scattered(count, 20));
      for (const descents of around(4)) {
        const isSwapped = (index) => index >> 6 < descents;
        expectRounds(
          sparse,
          range(512, (index) => (isSwapped(index) ? index ^ 32 : index)),
        );
      }
    });

    test.each([4096, 16_384, 61_440])("a storm collapses into about %i old keys", (size) => {
      const below = seeded(2);
      for (const count of around(size)) {
        const storm = range(count, (index) => 2 * below(count) + Number(index % 97 === 96));
        expectRounds(sparse, evens(count), storm);
      }
    });

    test("a storm collapses on both sides of the share of its sample that must be known", () => {
      for (const known of around(12)) {
        const storm = scattered(1600, 14).map((id, index) => 2 * id + Number(index >= 100 * known));
        expectRounds(sparse, evens(20_000), storm);
      }
    });

    test("what passes it joins the old keys, before, among and after them, or leaves them be", () => {
      const old = evens(1024).map((id) => id + 2);
      const storm = scattered(1024, 10).map((index) => old[index]);
      for (const extra of [[], [0], [5000], [0, 0, 1, 7, 7, 2049, 2050]]) {
        expectRounds(sparse, old, [...extra, ...storm, ...extra]);
      }
      for (const count of around(150)) {
        const fresh = odds(count, 10);
        expectRounds(
          sparse,
          old,
          range(600, (index) => (index < 3 * count && index % 3 === 0 ? fresh[index / 3] : 2)),
        );
      }
    });
  });
});

describe("the pure store's filter", () => {
  const expectRounds = (...args) => checkRounds(PureActivations, ...args);

  /** Paths of mixed lengths, each even one a prefix of the next. */
  const nested = (id) => (id & 1 ? [id >> 1, 2 ** 32 - 1, 0] : [id >> 1]);

  test("paths collapse on both sides of the fewest that it takes, alone and beside old ones", () => {
    const below = seeded(3);
    const storm = (count) => range(count, () => below(90));
    for (const count of around(128, 256, 512)) expectRounds(nested, storm(count));
    for (const count of around(1600)) expectRounds(nested, evens(count), storm(200));
  });

  test("paths collapse whether it goes on after a batch or stops", () => {
    for (const repeats of around(16)) {
      const ids = scattered(700, 10);
      expectRounds(nested, evens(5), ids.fill(ids[1], 100, 100 + repeats), ids);
    }
  });

  test("new paths join the old before, among and after them, or leave them be", () => {
    const old = range(300, (index) => 2 * index + 2);
    for (const extra of [[], [0], [900], [600], [0, 1, 7, 7, 600, 601]]) {
      expectRounds(nested, old, extra, extra);
      expectRounds(nested, old, [...extra, ...old.toReversed(), ...extra]);
    }
  });

  test.each(around(2 ** 17))(
    "%i paths, about what its scratch holds, merge and repeat",
    (count) => {
      const ids = scattered(count, 18);
      expectRounds(nested, [2 ** 18, 2 ** 18 + 1], ids);
      expectRounds(nested, [2 ** 18, 2 ** 18 + 1], evens(count));
      expectRounds(nested, evens(count), scattered(20_000, 15));
    },
  );
});
