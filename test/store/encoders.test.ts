// The facade and the kernel each encode paths. A queue drops a repeat only if its bytes are the
// same, so a path sent by every route must come out once; and the kernel decodes it.

import { Scheduler } from "activation-queue/scheduler";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { kernels } from "../support/builds.ts";
import { EDGE_SEGMENTS, range } from "../support/paths.ts";
import { active, extensions, step } from "../support/queue.ts";

/** The least and greatest segment of each width, from one byte to five. */
const WIDTH_ENDS = [0, 7, 14, 20, 28, 32]
  .flatMap((bits) => [2 ** bits - 1, 2 ** bits])
  .slice(0, -1);

const WIDEST = 2 ** 32 - 1;

const ROUTES = {
  plain: (queue, path) => queue.activate(path),
  typed: (queue, path) => queue.activate(Uint32Array.from(path)),
  activator: (queue, path) => queue.activator(path).activate(),
  batch: (queue, path) => queue.activateExtensions(path.slice(0, -1), path.slice(-1)),
};

describe.each(kernels)("$name", ({ Activations }) => {
  const queue = new Activations();
  const dirt = range(255, () => WIDEST);

  function checkRoutes(path) {
    // Leaves room for the routes that never grow a store, and set bits where padding must be zero.
    for (let store = 0; store < 2; store++) {
      queue.activateExtensions(dirt, range(6));
      queue.advance();
    }
    for (const route of Object.values(ROUTES)) route(queue, path);
    expect(step(queue)).toEqual([path]);

    // Each prefix as the facade encodes it, against the same bytes from the kernel. No key holds two
    // of the widest segments, so the kernel encodes the longer path.
    const longer = [...path.slice(0, 254), WIDEST, WIDEST];
    step(queue, [longer]);
    const lengths = range(Math.min(longer.length, 14));
    expect(lengths.map((length) => extensions(queue, longer.slice(0, length)))).toEqual(
      lengths.map((length) => [longer[length]]),
    );
  }

  test("every route agrees at each width's ends, at each offset in and across a key", () => {
    for (const offset of range(18)) {
      const stems = [
        range(offset, () => 127),
        [...range(offset >> 1, () => 2 ** 14 - 1), ...range(offset & 1)],
      ];
      for (const stem of stems) {
        for (const segment of WIDTH_ENDS) {
          for (const tail of [[], [0], [128]]) checkRoutes([...stem, segment, ...tail]);
        }
      }
    }
  });

  test("an operator's route agrees with a raw path, at each offset in and across a key", () => {
    // Segments are numbered from 0, so only those of up to three bytes can be reached cheaply.
    const segments = WIDTH_ENDS.filter((segment) => segment <= 2 ** 14);
    const own = new Activations();
    const scheduler = new Scheduler(own);
    const operators = [];
    for (let scope = scheduler, offset = 0; offset < 14; offset++) {
      const inner = scope.scope();
      for (let segment = 1; segment <= segments.at(-1); segment++) {
        const operator = scope.operator(() => {}, { activate: false });
        if (segments.includes(segment)) operators.push(operator);
        else operator.dispose();
      }
      scope = inner;
    }
    for (const operator of operators) {
      for (let store = 0; store < 2; store++) {
        own.activateExtensions(dirt, range(6));
        scheduler.step();
      }
      operator.activate();
      own.activate(operator.path);
      expect([scheduler.step(), active(own)]).toEqual([1, [operator.path]]);
    }
  });

  test("every route agrees on random paths, up to the longest", () => {
    const segment = fc.oneof(
      fc.nat(127),
      fc.nat(2 ** 14),
      fc.constantFrom(...EDGE_SEGMENTS),
      fc.integer({ min: 0, max: WIDEST }),
    );
    const path = fc.oneof(
      { weight: 9, arbitrary: fc.array(segment, { minLength: 1, maxLength: 9 }) },
      { weight: 1, arbitrary: fc.array(segment, { minLength: 254, maxLength: 256 }) },
    );
    fc.assert(fc.property(path, checkRoutes), { seed: 9, numRuns: 1000 });
  });
});
