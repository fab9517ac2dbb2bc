// No method or getter of a caller's typed array decides what is read from it.

import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { describe, expect, test } from "vitest";
import { builds } from "../support/builds.ts";
import { range } from "../support/paths.ts";
import { active, extensions, step } from "../support/queue.ts";

const CHUNK = 2 ** 16;

const MEMBERS = ["buffer", "byteOffset", "byteLength", "constructor", "subarray", "slice", "keys"];

/** A view with these values, at an offset in its buffer, which lies about its length and its kind. */
function lying(Type, values, length) {
  const array = new Type(values.length + 2).subarray(1, -1);
  array.set(values);
  class Liar extends Type {}
  for (const name of [...MEMBERS, Symbol.iterator]) {
    Object.defineProperty(Liar.prototype, name, { get: () => expect.unreachable(String(name)) });
  }
  Object.defineProperties(Liar.prototype, {
    length: { value: length },
    [Symbol.toStringTag]: { value: "Uint32Array" },
  });
  return Object.setPrototypeOf(array, Liar.prototype);
}

describe.each(builds)("$name", ({ Activations, SyncActivations, SyncActivator }) => {
  test("a subclass with a constructor of its own loses no id, and reads no other queue's", () => {
    class Ids extends Uint32Array {
      constructor(list) {
        super(list.length);
        this.set(list);
      }
    }
    new Activations().activateExtensions([9], Uint32Array.of(111, 222, 333));
    const queue = new Activations();
    queue.activateExtensions([0], new Ids(Array(CHUNK + 1).fill(7)));
    expect(step(queue)).toEqual([[0, 7]]);
  });

  test.each([Uint32Array, Int32Array, Uint16Array])("a lying %o is read as it is", (Type) => {
    const bystander = new Activations();
    const held = step(bystander, [[1, 2], range(20)]);
    const queue = new Activations();
    for (const size of [0, 1, 8, 9, 600, CHUNK + 1, 3 * CHUNK]) {
      const values = range(size, (i) => (i * 7919) % 65_521);
      const expected = Uint32Array.from(new Set(values)).sort().join();
      for (const length of [0, size + 1, 2 ** 30]) {
        queue.activateExtensions([3], lying(Type, values, length));
        queue.advance();
        expect(queue.extensions([3]).join()).toBe(expected);
      }
    }
    expect(active(bystander)).toEqual(held);
  });

  test("a lying path is read as it is, by every call", () => {
    for (const path of [[], [1, 2], range(7), range(20)]) {
      for (const length of [0, 1, 3, 300]) {
        const queue = new Activations({ now: () => 0 });
        const liar = lying(Uint8Array, path, length);
        queue.activate(liar);
        queue.activator(liar).activate();
        queue.activateAfter(liar, 0);
        queue.activateExtensions(liar, [5]);
        expect(step(queue)).toEqual([path, [...path, 5]]);
        expect([extensions(queue, liar), [...queue.extensions(liar)]]).toEqual([[5], [5]]);
      }
    }
  });

  test("an array that passes for another kind is refused as what it is", () => {
    const queue = new Activations();
    expect(() => queue.activateExtensions([], lying(Int32Array, [1, -1], 2))).toThrow("got -1");
    expect(() => queue.activateExtensions([], lying(Float64Array, [0.5], 1))).toThrow(
      "got a Float64Array",
    );
    expect(queue.hasPending).toBe(false);
  });

  test("a sender reads a lying batch as it is", () => {
    const queue = new Activations();
    using inbox = new SyncActivations(queue);
    const sender = new SyncActivator(inbox.share([1], { extensions: 10 }).handle);
    for (const length of [0, 1, 5]) {
      sender.activateExtensions(lying(Uint8Array, [9, 3], length));
      expect(step(queue).join(" ")).toBe("1,3 1,9");
    }
    expect(() => sender.activateExtensions(BigInt64Array.of(1n))).toThrow("at most 32 bits");
  });

  test("a batch of 64-bit integers is refused by naming the limit", () => {
    expect(() => new Activations().activateExtensions([], BigUint64Array.of(1n))).toThrow(
      /^activateExtensions: segments may have at most 32 bits each, got a BigUint64Array/,
    );
  });

  test.each([-1, 1.5, NaN, Infinity, "2"])("a proxy whose length is %s is no batch", (length) => {
    const segments = new Proxy([], { get: (_, key) => (key === "length" ? length : 1) });
    expect(() => new Activations().activateExtensions([], segments)).toThrow("segments.length");
  });

  test("a batch that the prefix's getter shrinks gives the ids that are left, and no others", () => {
    const queue = new Activations();
    for (let store = 0; store < 2; store++) {
      queue.activateExtensions([1], range(100));
      queue.advance();
    }
    const segments = new Uint32Array(new ArrayBuffer(200, { maxByteLength: 200 })).fill(7);
    const get = () => (segments.buffer.resize(48), 1);
    queue.activateExtensions(Object.defineProperty([], 0, { get }), segments);
    expect(step(queue)).toEqual([[1, 7]]);
  });

  test("a buffer that another thread grows during the call harms no queue", async () => {
    const bystander = new Activations();
    const held = step(bystander, [[1, 2], range(20)]);
    const queue = new Activations();
    const buffers = range(40, () => new SharedArrayBuffer(400, { maxByteLength: 2 ** 21 }));
    const grower = new Worker(
      `for (const buffer of require("node:worker_threads").workerData) {
         for (let i = 0; i < 2e5; i++) buffer.byteLength;
         buffer.grow(buffer.maxByteLength);
       }`,
      { eval: true, workerData: buffers },
    );
    const exited = once(grower, "exit");
    await once(grower, "online");
    for (const buffer of buffers) {
      const segments = new Uint32Array(buffer);
      do queue.activateExtensions([3], segments);
      while (buffer.byteLength < buffer.maxByteLength);
      expect(step(queue)).toEqual([[3, 0]]);
    }
    await exited;
    expect(active(bystander)).toEqual(held);
  });
});
