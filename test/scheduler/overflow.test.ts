// test/programs/overflow.ts has the scenes. Each gets its own process, so that it first meets cold code.

import { expect, test, vi } from "vitest";
import { Activations } from "activation-queue/pure";
import { scenario } from "../support/host.ts";
import { sized } from "../support/sizes.ts";

const ON_ANY_STORE = ["sweeps", "refiling", "disposal", "hooks", "joining"];
const ON_EACH_STORE = ["keys", "records", "handles", "batches"];

const cases = [
  ...[...ON_ANY_STORE, ...ON_EACH_STORE, "pieces", "ballast"].map((scene) => ["wasm", scene]),
  ...ON_EACH_STORE.map((scene) => ["pure", scene]),
].flatMap((each) => [
  [...each, "descending", "cold"],
  [...each, "unwinding", "cold"],
  [...each, "unwinding", "warm"],
]);

test.each(cases)(
  "%s: an overflow in %s, met while %s on %s code, harms no other work at any starting depth",
  async (entry, scene, way, warmth) => {
    const starts = sized(4, 30);
    expect(
      await scenario(
        "overflow",
        ["overflow", entry, scene, way, starts, warmth],
        ["--stack-size=200"],
      ),
    ).toEqual([]);
  },
);

test("an overflow in an allocation is not reported as a lack of memory", () => {
  const queue = new Activations();
  const overflow = new RangeError("Maximum call stack size exceeded");
  let isSpent = false;
  const { apply } = Reflect;
  const construct = () => {
    isSpent = true;
    throw overflow;
  };
  vi.stubGlobal("Uint32Array", new Proxy(Uint32Array, { construct }));
  const spy = vi.spyOn(Reflect, "apply").mockImplementation((...args) => {
    if (isSpent) throw overflow;
    return apply(...args);
  });
  let thrown;
  try {
    queue.activate([1]);
  } catch (error) {
    thrown = error;
  }
  isSpent = false;
  spy.mockRestore();
  vi.unstubAllGlobals();
  expect(thrown).toBe(overflow);
});
