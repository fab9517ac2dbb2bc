import { expect, test } from "vitest";
import { scenario } from "../support/host.ts";

const MIB = 2 ** 20;

test.each([
  [64, 3000],
  [8000, 3000],
])("dropped queues of %i KiB leave memory flat over %i MiB", async (kibibytes, mebibytes) => {
  const { linearBytes } = await scenario("dropped-queues", ["drop", kibibytes, mebibytes]);
  expect(linearBytes).toBeLessThan(320 * MIB);
});

test("only large blocks are shown to the collector, and only until they are freed", async () => {
  const { small, large, blockBytes, disposed } = await scenario("dropped-queues", ["ballast"]);
  expect(Math.max(small, disposed)).toBeLessThan(MIB);
  expect(Math.abs(large - blockBytes)).toBeLessThan(32 * MIB);
});
