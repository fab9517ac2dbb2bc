import { expect, test } from "vitest";
import { scenario } from "../support/host.ts";

const MIB = 2 ** 20;

test("large queues that are dropped without dispose() do not pile up in linear memory", async () => {
  expect(await scenario("dropped-queues", ["drop"])).toBeLessThan(300 * MIB);
});

test("the ballast is not resident, even where the allocator would clear a plain buffer", async () => {
  const { growth, blockBytes } = await scenario("dropped-queues", ["resident"]);
  expect(blockBytes).toBeGreaterThan(300 * MIB);
  expect(growth).toBeLessThan(1.2 * blockBytes);
});

test("the collector is shown blocks of any size once they add up, until they are freed", async () => {
  const rounds = await scenario("dropped-queues", ["ballast"]);
  expect(rounds).toHaveLength(2);
  for (const { few, many, blockBytes, disposed } of rounds) {
    expect(Math.max(few, disposed)).toBeLessThan(MIB);
    expect(Math.abs(many - blockBytes)).toBeLessThan(33 * MIB);
  }
});

test.each([
  ["with finalizers", 1024],
  ["without finalizers", 32],
])("on a host %s, new queues are pure while blocks take over %i MiB", async (host, budget) => {
  const { mibHeld, ...rest } = await scenario("dropped-queues", ["budget", host]);
  expect(mibHeld).toBeGreaterThan(budget);
  expect(mibHeld).toBeLessThan(budget + 25);
  expect(rest).toEqual({
    reason: expect.stringMatching(`over ${budget} MiB .* dispose\\(\\)`),
    delivered: 16_384,
    afterwards: "wasm",
  });
});
