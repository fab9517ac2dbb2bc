// Batches that wait as pieces, alone and among other entries, on both sides of each cut-off of
// assembly/pieces.ts, groups.ts and ids.ts.

import { describe, expect, test } from "vitest";
import { builds, kernels } from "../support/builds.ts";
import { growMemory } from "../support/linear-memory.ts";
import { EDGE_SEGMENTS, around, range } from "../support/paths.ts";
import { fill, step } from "../support/queue.ts";
import { seeded } from "../support/random.ts";
import { beyond, sized } from "../support/sizes.ts";
import { ModelledStep } from "../support/step-model.ts";

const UNCOMPACTED = { growthFactor: Infinity };

/** Each is a prefix of the next. Their codes have every length up to a key's, and some far beyond. */
const NESTED = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 16, 17, 40].map((n) => range(n, () => 1));
const PREFIXES = [...NESTED, [2], [1, 200], [5000, 200], [2 ** 32 - 1], range(255, () => 2 ** 31)];

const SIZES = [1, 2, ...around(4, 8, 10, 16, 32, 64), 300];

const IDS = [
  (below) => below(3),
  (below) => below(300),
  (below) => below(2 ** 32),
  (below) => below(2 ** (1 + below(32))),
  (below) => EDGE_SEGMENTS[below(EDGE_SEGMENTS.length)],
  (below) => below(4) * 2 ** 29 + below(2000),
];

/** The same ids in any form that can hold them. */
function inAnyForm(ids, below) {
  const forms = [Array, Uint32Array, Int32Array, Uint16Array, Int8Array].map((Type) =>
    Type.from(ids),
  );
  const exact = forms.filter((form) => form.every((id, index) => id === ids[index]));
  return exact[below(exact.length)];
}

describe.each(builds)("$name", ({ Activations, CapacityError }) => {
  test.each([{}, UNCOMPACTED, { minThreshold: 40 }, { minThreshold: 900, growthFactor: 1.25 }])(
    "plain and typed pieces, single paths and records mix in one step, with %j",
    (options) => {
      const model = new ModelledStep(new Activations(options));
      for (const seed of range(sized(40, 400))) {
        const below = seeded(seed);
        const pick = (list) => list[below(list.length)];
        const prefixes = range(1 + below(5), () => pick(PREFIXES));
        const idOf = pick(IDS);
        const singlesInTen = pick([0, 1, 5]);
        for (let calls = below(120); calls >= 0; calls--) {
          const prefix = pick(prefixes);
          if (below(10) < singlesInTen)
            model.activate(below(4) ? [...prefix, idOf(below)] : prefix);
          else {
            const ids = range(pick(SIZES), () => idOf(below));
            model.activateExtensions(prefix, inAnyForm(ids, below));
          }
          if (below(200) === 0) model.queue.compact();
        }
        model.check(`seed ${seed}`);
      }
    },
  );

  test("distinct ids fill a small queue as far in pieces as they do singly", () => {
    for (const prefix of [[1], range(5), range(12)]) {
      const idAt = (index) => Math.imul(index, 0x9e3779b1) >>> (index % 32 < 8 ? 14 : 0);
      const ids = [...new Set(range(3000, idAt))];
      const options = { maxBytes: 16_384 };
      const singly = fill(new Activations(options), (index) => [...prefix, ids[index]]).length;
      const queue = new Activations(options);
      expect(() => {
        for (let from = 0; ; from += 20)
          queue.activateExtensions(prefix, ids.slice(from, from + 20));
      }).toThrow(CapacityError);
      expect(queue.stats().bytes).toBeLessThanOrEqual(options.maxBytes);
      expect(step(queue)).toHaveLength(singly);
    }
  });

  test("a caller may reuse its array while the piece waits", () => {
    const model = new ModelledStep(new Activations());
    for (const ids of [new Uint32Array(50), Array(50)]) {
      for (let turn = 0; turn < 9; turn++)
        model.activateExtensions([1], ids.fill(turn).fill(99, 9));
      model.check("reused");
    }
  });

  test.each([2, 40, 2 ** 16 + 1])("getters may send plain batches inside one of %i", (size) => {
    const model = new ModelledStep(new Activations());
    let hasGrown = false;
    const reentering = (ids, depth) => {
      const [, second] = ids;
      return Object.defineProperty(ids, 1, {
        get() {
          const inner = range(60, (i) => 1000 * depth + i);
          if (depth < 3) model.activateExtensions([depth], reentering(inner, depth + 1));
          else if (!hasGrown) growMemory(Activations);
          hasGrown = true;
          return second;
        },
      });
    };
    for (let round = 0; round < 3; round++) {
      const ids = range(size, (i) => 7 * (size - i));
      model.activateExtensions([0], reentering(ids, 1));
      model.check(`round ${round}`);
    }
  });
});

describe.each(kernels)("$name", ({ Activations }) => {
  function check(label, send) {
    const model = new ModelledStep(new Activations(UNCOMPACTED));
    // The second round has its storage already, so that no piece is cut in two.
    for (let round = 0; round < 3; round += 1) {
      send(model, seeded(round));
      model.check(label);
    }
    model.queue.dispose();
  }

  const hashes = (count, below) => new Uint32Array(count).map(() => below(2 ** 32));

  test("one prefix's ids sort in every number at which the digits change", () => {
    for (const count of around(16, 128, 256, 1024, 2048)) {
      for (const bits of [7, 12, 13, 22, 23, 32]) {
        check(`${count} of ${bits} bits`, (model, below) => {
          const ids = range(count, () => 2 ** 32 - 1 - below(2 ** bits));
          model.activateExtensions([1], ids);
        });
      }
    }
  });

  test("they sort on both sides of the density that the bitmap takes", () => {
    for (const count of around(64, 1024)) {
      const span = 32 * (count < 100 ? 64 : 1024);
      check(`${count}`, (model, below) => {
        const ids = range(count, (i) => 2 ** 30 + (i < 2 ? (1 - i) * (span - 1) : below(span)));
        model.activateExtensions([1], ids);
      });
    }
  });

  test("ties sort in short runs and long, dense and sparse, within one another", () => {
    for (const run of [2, ...around(17), 70, 3000]) {
      for (const spread of [2, 64, 2 ** 10, 2 ** 19]) {
        check(`runs of ${run} within ${spread}`, (model, below) => {
          for (const first of [2 ** 31, 0, 2 ** 32 - spread]) {
            const ids = range(run, (i) => first + below(i % 3 ? spread : Math.min(spread, 200)));
            model.activateExtensions([1], [...ids, ...hashes(8, below)]);
          }
        });
      }
    }
  });

  test.each([[[1]], [range(5)]])("more ids than the scratch holds sort, under %j", (prefix) => {
    for (const count of beyond(2 ** 18)) {
      const queue = new Activations(UNCOMPACTED);
      const ids = new Uint32Array(count).map((_, index) => Math.imul(index, 0x9e3779b1));
      queue.activateExtensions([0], range(20));
      queue.activate([0, 99]);
      queue.activateExtensions(prefix, ids);
      queue.advance();
      expect(queue.extensions(prefix).join() === ids.sort().join()).toBe(true);
      queue.dispose();
    }
  });

  test("an answer comes whole on both sides of filling its frame", () => {
    for (const count of around(2 ** 18 - 16)) {
      const queue = new Activations();
      const ids = new Uint32Array(count).map((_, index) => index);
      queue.activateExtensions([], ids);
      queue.advance();
      const answer = queue.extensions([]);
      expect([answer.length, answer.every((id, index) => id === index)]).toEqual([count, true]);
      queue.dispose();
    }
  });

  test.each([[[]], [range(5)]])("pieces under %j and more tables than have a group", (stem) => {
    for (const tables of beyond(6371)) {
      check(`${tables} tables`, (model, below) => {
        for (let turn = 0; turn < tables + 500; turn++) {
          model.activateExtensions(
            [...stem, (turn * 7919) % tables],
            hashes(8 + (turn & 1), below),
          );
          if (turn % 100 === 0) model.activate([...stem, turn, 5]);
        }
      });
    }
  });

  test("more pieces than the scratch can list", () => {
    for (const pieces of beyond(Math.floor(2 ** 20 / 12))) {
      const queue = new Activations(UNCOMPACTED);
      const ids = new Uint32Array(8 * pieces).map((_, index) => Math.imul(index, 0x9e3779b1));
      for (let from = 0; from < ids.length; from += 8) {
        queue.activateExtensions([1], ids.subarray(from, from + 8));
      }
      queue.advance();
      expect(queue.extensions([1]).join() === ids.sort().join()).toBe(true);
      queue.dispose();
    }
  });

  test("single keys join the pieces' on both sides of being few, before, among and after them", () => {
    for (const singles of [1, ...around(250), 2000]) {
      for (const first of [0, 1000, 1001, 2998, 5000]) {
        check(`${singles} from ${first}`, (model) => {
          model.activateExtensions(
            [1],
            range(1000, (i) => 2998 - 2 * i),
          );
          for (let i = 0; i < singles; i++) model.activate([1, first + 3 * i]);
        });
      }
    }
  });
});
