// test/programs/overflow.ts has the scenes. Each gets its own process, so that it first meets cold code.

import { expect, test, vi } from "vitest";
import { Activations } from "activation-queue/pure";
import { scenario } from "../support/host.ts";
import { sized } from "../support/sizes.ts";

const ON_ANY_STORE = ["sweeps", "refiling", "disposal", "joining"];
const ON_EACH_STORE = ["keys", "records", "handles", "batches"];

const cases = [
  ...[...ON_ANY_STORE, ...ON_EACH_STORE].map((scene) => ["wasm", scene]),
  ...ON_EACH_STORE.map((scene) => ["pure", scene]),
].flatMap((each) => ["descending", "unwinding"].map((way) => [...each, way]));

test.each(cases)(
  "%s: an overflow in %s, met while %s, harms no other work at any starting depth",
  async (...args) => {
    const starts = sized(6, 40);
    expect(await scenario("overflow", ["overflow", ...args, starts], ["--stack-size=200"])).toEqual(
      [],
    );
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
