// Bad and odd arguments: each gets a clear error or the right answer, and none corrupts a queue.

import { runInNewContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { builds } from "../support/builds.ts";
import { growMemory, linearBytes } from "../support/linear-memory.ts";
import { range, sortedDistinct } from "../support/paths.ts";
import { active, extensions, step } from "../support/queue.ts";

const PATH_CALLS = {
  activate: [],
  activateAfter: [5],
  activateWithin: [5],
  cancelTimers: [],
  forExtensions: [() => {}],
  activator: [],
};

/** A copy of `path` that calls `effect` when the segment at `position` is first read. */
function withGetter(path, position, effect) {
  let pending = true;
  const get = () => {
    if (pending) {
      pending = false;
      effect();
    }
    return path[position];
  };
  return Object.defineProperty([...path], position, { get });
}

describe.each(builds)("$name", ({ Activations, Activator }) => {
  /** Checks that every call that takes a path refuses this one, and changes nothing. */
  function expectRefused(path, type, message) {
    const queue = new Activations();
    step(queue, [[1]]);
    queue.activate([2]);
    const before = queue.stats();
    for (const [call, rest] of Object.entries(PATH_CALLS)) {
      expect(() => queue[call](path, ...rest)).toThrow(new type(`${call}: ${message}`));
    }
    expect([queue.stats(), active(queue), step(queue)]).toEqual([before, [[1]], [[2]]]);
  }

  test.each([
    [-1, RangeError, "-1"],
    [2 ** 32, RangeError, "4294967296"],
    [1.5, RangeError, "1.5"],
    [NaN, RangeError, "NaN"],
    [Infinity, RangeError, "Infinity"],
    ["1", TypeError, '"1"'],
    [1n, TypeError, "1n"],
    [true, TypeError, "true"],
    [null, TypeError, "null"],
    [undefined, TypeError, "undefined"],
    [Symbol("s"), TypeError, "Symbol(s)"],
    [{ valueOf: () => 1 }, TypeError, "an object"],
    [[1], TypeError, "an array"],
  ])("a segment of %s is refused at any position", (segment, type, shown) => {
    for (const position of [0, 3, 4, 7, 8, 255]) {
      expectRefused(
        [...range(position), segment],
        type,
        `path[${position}] must be an integer in [0, 2^32), got ${shown}`,
      );
    }
  });

  test.each([
    [undefined, "undefined"],
    [null, "null"],
    [5, "5"],
    ["12", '"12"'],
    [{ length: 1, 0: 1 }, "an object"],
    [new Set([1]), "an object"],
    [new DataView(new ArrayBuffer(4)), "a DataView"],
    [new Float64Array(1), "a Float64Array"],
    [new BigUint64Array(1), "a BigUint64Array"],
  ])("%s is not a path", (path, shown) => {
    expectRefused(path, TypeError, `path must be an array or integer typed array, got ${shown}`);
  });

  test("a hole and a negative typed segment are refused", () => {
    const rule = "must be an integer in [0, 2^32), got";
    expectRefused(Object.assign([], { 0: 1, 2: 3 }), TypeError, `path[1] ${rule} undefined`);
    expectRefused(Int8Array.of(1, -1), RangeError, `path[1] ${rule} -1`);
  });

  test("a path past the limit is refused without a segment being read", () => {
    for (const length of [257, 2 ** 32 - 1, -1, 1.5, NaN]) {
      const path = new Proxy([], {
        get: (_, key) => (key === "length" ? length : expect.unreachable()),
      });
      expectRefused(path, RangeError, `path.length must be at most 256, got ${length}`);
    }
  });

  test("a proxy whose length is no number is refused", () => {
    const path = new Proxy([], { get: (_, key) => (key === "length" ? "1" : 1) });
    expectRefused(path, TypeError, 'path.length must be at most 256, got "1"');
  });

  test("a detached array does not pass for the empty path", () => {
    const path = Uint32Array.of(1, 2);
    structuredClone(path.buffer, { transfer: [path.buffer] });
    expectRefused(path, TypeError, "path is a typed array whose buffer is detached");
  });

  test("every integer array, from any realm, is a path, and -0 is 0", () => {
    const types = [
      "Array",
      "Int8Array",
      "Uint8Array",
      "Uint8ClampedArray",
      "Int16Array",
      "Uint16Array",
      "Int32Array",
      "Uint32Array",
    ];
    const paths = types.flatMap((type) => [
      globalThis[type].of(0, 7),
      runInNewContext(`${type}.of(0, 7)`),
    ]);
    const queue = new Activations();
    expect(step(queue, [...paths, [-0, 7], Object.freeze([0, 7]), new Proxy([0, 7], {})])).toEqual([
      [0, 7],
    ]);
    expect([extensions(queue, Uint8Array.of(0)), queue.activator([-0]).path]).toEqual([[7], [0]]);
  });

  test("every call copies what it keeps, and forEachActive hands out its own arrays", () => {
    const queue = new Activations({ now: () => time });
    let time = 0;
    const path = [1];
    const handle = queue.activator(path);
    for (const call of ["activate", "activateAfter", "activateWithin"]) {
      path[0]++;
      queue[call](path, 1);
    }
    path[0] = 99;
    handle.activate();
    time = 1;
    for (const kept of step(queue)) kept.fill(0);
    expect(active(queue)).toEqual([[1], [2], [3], [4]]);
  });

  describe.each([2, 6, 20])("a getter in the middle of a path of %i", (length) => {
    const path = range(length, (i) => i + 1);
    const other = range(length, () => 77);

    test("may throw", () => {
      const queue = new Activations();
      const throwing = withGetter(path, 1, () => expect.unreachable("mine"));
      expect(() => queue.activate(throwing)).toThrow("mine");
      expect(step(queue, [other])).toEqual([other]);
    });

    test("may activate enough to move the storage and grow the memory", () => {
      const queue = new Activations();
      const many = range(30_000, (i) => [...other, i]);
      queue.activate(other);
      const before = { storage: queue.stats().bytes, memory: linearBytes() };
      queue.activate(
        withGetter(path, 1, () => {
          for (const each of many) queue.activate(each);
          growMemory(Activations);
        }),
      );
      expect(queue.stats().bytes).toBeGreaterThan(before.storage);
      expect(linearBytes() > before.memory).toBe(queue.backend === "wasm");
      expect(step(queue).join("/")).toBe(sortedDistinct([path, other, ...many]).join("/"));
    });

    test("may advance, and the path is then pending", () => {
      const queue = new Activations();
      for (let warm = 0; warm < 2; warm++) step(queue, [other, other]);
      queue.activate(other);
      queue.activate(withGetter(path, 1, () => queue.advance()));
      expect([active(queue), step(queue)]).toEqual([[other], [path]]);
    });

    test("may dispose", () => {
      const queue = new Activations();
      queue.activate(other);
      queue.activate(withGetter(path, 1, () => queue.dispose()));
      expect([step(queue), queue.stats().bytes]).toEqual([[], 0]);
    });

    test("may query, in the prefix of another query", () => {
      const queue = new Activations();
      step(queue, [
        [...path, 5],
        [...other, 6],
      ]);
      expect(
        extensions(
          queue,
          withGetter(path, 1, () => extensions(queue, other)),
        ),
      ).toEqual([5]);
    });
  });

  test.each([
    ["growthFactor", [1, 0.5, -2, NaN], ["2", null]],
    ["minThreshold", [0, 1.5, -1, NaN, Infinity], ["8", null]],
    ["maxBytes", [0, 1.5, -1, NaN], ["8", 8n]],
    ["maxTimers", [0, 1.5, -1, NaN], ["8"]],
    ["now", [], [5, null]],
  ])("a bad %s is refused by name", (name, outOfRange, wrongType) => {
    for (const value of [...outOfRange, ...wrongType]) {
      const create = () => new Activations({ [name]: value });
      expect(create).toThrow(outOfRange.includes(value) ? RangeError : TypeError);
      expect(create).toThrow(`Activations: ${name} must be`);
    }
  });

  test("other arguments are refused by name", () => {
    const queue = new Activations();
    expect(() => new Activations(5)).toThrow("Activations: options must be an object, got 5");
    expect(() => new Activator()).toThrow("queue.activator(path)");
    expect(() => queue.forExtensions([])).toThrow("forExtensions: action must be a function");
    expect(() => queue.forEachActive(1)).toThrow("forEachActive: action must be a function");
    expect(() => queue.park({ signal: {} })).toThrow("park: signal must be an AbortSignal");
    for (const call of ["activateAfter", "activateWithin"]) {
      expect(() => queue[call]([1], NaN)).toThrow(
        new RangeError(`${call}: ms must be a number, got NaN`),
      );
      expect(() => queue.activator([1])[call]("0")).toThrow(
        new TypeError(`${call}: ms must be a number, got "0"`),
      );
    }
    expect(queue.emptyFor()).toBeUndefined();
  });
});
