// Ids of every width and density, sent singly and in pieces, against a sorted set for each table.
// The sizes lie just below, at and above each cut-off of the radix sorts and of the ways in.

import { describe, expect, test } from "vitest";
import { builds } from "../support/builds.ts";
import { around, range } from "../support/paths.ts";
import { seeded } from "../support/random.ts";
import { beyond, sized } from "../support/sizes.ts";

const ids = (length, idAt) => new Uint32Array(length).map((_, index) => idAt(index));

/** Each makes a source of ids, for a load of `size`. */
const KINDS = {
  hashed: (below) => () => below(2 ** 32),
  "hashed, with repeats": (below, size) => () => Math.imul(below(size >> 1), 0x9e3779b1),
  "of every width": (below) => () => below(2 ** (1 + below(32))),
  "dense, of mixed widths": (below, size) => () => below(size),
  "dense, across the widest widths": (below, size) => () => 2 ** 28 - size + below(2 * size),
  "dense, at the top": (below, size) => () => 2 ** 32 - 1 - below(size),
  "in far clusters": (below) => () => below(40) * 2 ** 26 + below(300),
  "of one cluster, and strays": (below) => () =>
    below(50) ? 2 ** 31 + below(5000) : below(2 ** 32),
  descending: (_, size) => (index) => 2 ** 32 - 1 - Math.floor((index * 2 ** 32) / size),
};

function shuffled(values, below) {
  for (let last = values.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [values[last], values[other]] = [values[other], values[last]];
  }
  return values;
}

describe.each(builds)("$name", ({ Activations }) => {
  /** Deals `sent` to the tables in pieces, where a piece of 1 is a call of `activate`. */
  function check(sent, { piece = sent.length, tables = [[7]], options, queue } = {}) {
    const own = queue ?? new Activations(options);
    const expected = tables.map(() => new Set());
    let overThreshold = 0;
    for (let from = 0, turn = 0; from < sent.length; from += piece, turn++) {
      const table = turn % tables.length;
      const part = sent.subarray(from, from + piece);
      if (piece === 1) own.activate([...tables[table], part[0]]);
      else own.activateExtensions(tables[table], part);
      for (const id of part) expected[table].add(id);
      const { pending, threshold } = own.stats();
      if (pending > threshold) overThreshold++;
    }
    own.advance();
    const isRight = tables.map((table, index) => {
      const sorted = Uint32Array.from(expected[index]).sort();
      const read = own.extensions(table);
      return read.length === sorted.length && read.every((id, at) => id === sorted[at]);
    });
    expect(
      { isRight, overThreshold, active: own.stats().active },
      `${sent.length} ids by ${piece}, under ${JSON.stringify(tables)}`,
    ).toEqual({
      isRight: tables.map(() => true),
      overThreshold: 0,
      active: expected.reduce((sum, set) => sum + set.size, 0),
    });
    if (queue === undefined) own.dispose();
  }

  const UNCOMPACTED = { growthFactor: Infinity };

  describe.each(Object.entries(KINDS))("ids that are %s", (_, kind) => {
    const load = (size) => ids(size, kind(seeded(size), size));

    test("sort in every number at which a sort changes its digits or its route", () => {
      // The pure store's insertion, the kernel's sample and filter, and the widths of a digit.
      for (const size of around(10, 32, 40, 64, 128, 512, 1024, 2048)) {
        check(load(size), { piece: 7, options: UNCOMPACTED });
      }
    });

    test("sort on both sides of fitting the cache", () => {
      for (const size of sized([2 ** 15, 2 ** 15 + 1], around(2 ** 15, 2 ** 17))) {
        check(load(size), { piece: 500, options: UNCOMPACTED });
      }
    });

    test("come out the same singly, in pieces of any size, and over several tables", () => {
      const sent = load(sized(9000, 150_000));
      for (const piece of [1, 2, 64, ...around(512), 4097]) {
        check(sent, { piece, tables: [[0], [5], [300]] });
      }
    });

    test("come out the same under a prefix that leaves a key room for any id, some or none", () => {
      const sent = load(1500);
      const short = range(9, (length) => range(length, () => 127));
      for (const prefix of [...short, [200], [1, 200], [2 ** 14], [2 ** 32 - 1]]) {
        for (const piece of [1, 100, 1500]) check(sent, { piece, tables: [prefix] });
      }
    });
  });

  test("ids of every bit length sort, from the sparsest to the densest", () => {
    const below = seeded(1);
    const queue = new Activations();
    for (const bits of range(32, (index) => index + 1)) {
      for (const size of [30, 300, 5000]) {
        const sent = ids(size, () => below(2 ** bits));
        for (const piece of [1, 50]) check(sent, { piece, queue });
      }
    }
  });

  test("ids that tie on their leading digits sort, in short runs and long, first, last and between", () => {
    const below = seeded(2);
    for (const run of [2, ...around(16, 18), 70, 700]) {
      for (const spread of [1, 8, 512]) {
        const tied = [0, 2 ** 31, 2 ** 32 - 512].flatMap((first) =>
          range(run, () => first + below(spread)),
        );
        const others = range(600, () => below(2 ** 32));
        check(Uint32Array.from(shuffled([...tied, ...others], below)));
      }
    }
  });

  test("a part of a split that is itself too large for the cache is split again", () => {
    const below = seeded(3);
    for (const size of beyond(2 ** 15)) {
      const sent = ids(size + 3, (index) => (index < 3 ? index << 20 : 2 ** 31 + below(2 ** 22)));
      check(sent, { options: UNCOMPACTED });
    }
  });

  test("new ids merge with the old on both sides of filling the scratch", () => {
    const below = seeded(4);
    for (const size of beyond(2 ** 17)) {
      // Multiplying by an odd number makes them distinct. A third of the old ones come again.
      const sent = ids(size, (index) => Math.imul(index, 0x9e3779b1));
      const old = ids(3000, (index) => (index % 3 ? below(2 ** 32) : sent[below(size)]));
      const queue = new Activations(UNCOMPACTED);
      queue.activateExtensions([], old);
      queue.compact();
      queue.activateExtensions([], sent);
      queue.advance();
      const sorted = Uint32Array.from(new Set([...old, ...sent])).sort();
      expect(queue.extensions([]).join()).toBe(sorted.join());
      queue.dispose();
    }
  });

  test.each([Int8Array, Int16Array, Int32Array])(
    "a small piece in a %o is refused whole if an id is negative, though the queue has room",
    (Type) => {
      const queue = new Activations();
      for (let store = 0; store < 2; store++) check(Uint32Array.from(range(99)), { queue });
      for (const prefix of [[1], [1, 2, 3, 4]]) {
        expect(() => queue.activateExtensions(prefix, Type.of(4, 5, -1))).toThrow(
          "segments[2] must be an integer in [0, 2^32), got -1",
        );
      }
      expect(queue.stats().pending).toBe(0);
      check(Type.of(9, 3, 9), { queue });
    },
  );

  test.each([-1, 2 ** 32, 2 ** 28 + 0.5, NaN, Infinity])("%d is refused as a single id", (id) => {
    const queue = new Activations();
    queue.activate([1, 2]);
    expect(() => queue.activate([1, id])).toThrow(/^activate: path\[1\] must be an integer/);
    expect(queue.stats().pending).toBe(1);
  });
});
