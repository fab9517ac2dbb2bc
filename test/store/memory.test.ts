import { describe, expect, test } from "vitest";
import { entries } from "../support/builds.ts";
import { scenario } from "../support/host.ts";
import { range } from "../support/paths.ts";
import { step } from "../support/queue.ts";
import { seeded } from "../support/random.ts";
import { sized } from "../support/sizes.ts";

const MIB = 2 ** 20;

/** Stored as they come, even the smaller number would pass the limits in bytes below. */
const STORM = sized(400_000, 20_000_000);

describe.each(entries)("$name", ({ name, Activations }) => {
  test(`${STORM} activations of 10,000 paths take under 2 MiB, and the process does not grow`, async () => {
    const { bytes, growth, rssGrowth, active } = await scenario("memory", [
      "storm",
      name,
      2,
      STORM,
    ]);
    expect(active).toBe(10_000);
    expect(bytes).toBeLessThan(2 * MIB);
    expect(growth).toBeLessThan(MIB);
    expect(rssGrowth).toBeLessThan(32 * MIB);
  });

  test("after a burst, storage falls below a tenth of its peak within 64 small steps", () => {
    for (const stepsBefore of [0, 1, 30, 31, 32]) {
      const queue = new Activations();
      for (let i = 0; i < stepsBefore; i++) step(queue, [[1]]);
      for (let i = 0; i < sized(40_000, 300_000); i++) queue.activate([i]);
      const peak = queue.stats().bytes;
      queue.advance();
      for (let i = 0; i < 64; i++) expect(step(queue, [[i]])).toEqual([[i]]);
      expect(queue.stats().bytes).toBeLessThan(peak / 10);
    }
  });

  test.each([[[3]], [[1000]], [[5000, 1]], [[1, 1, 800]]])(
    "steady steps of %j paths do not reallocate",
    (sizes) => {
      const queue = new Activations();
      const bytes = range(200, (round) => {
        for (let i = 0; i < sizes[round % sizes.length]; i++) queue.activate([i]);
        queue.advance();
        return queue.stats().bytes;
      });
      expect(new Set(bytes.slice(10)).size).toBe(1);
    },
  );

  test.each([
    ["full-width segments", (below) => range(3, () => below(2 ** 32)), 60],
    ["a shared prefix of 12", (_, i) => [...range(12), i], 100],
    ["one long path among short ones", (_, i) => (i === 5 ? range(256) : [i]), 20],
  ])("storage stays small with %s", (_, pathFor, bytesEach) => {
    const below = seeded(6);
    const queue = new Activations();
    // Both lie the same way between two powers of two.
    const count = sized(12_500, 100_000);
    for (let i = 0; i < count; i++) queue.activate(pathFor(below, i));
    expect(queue.stats().bytes / count).toBeLessThan(bytesEach);
  });
});

test("without compaction, the same storm grows with every activation", async () => {
  const { bytes, growth, active } = await scenario("memory", ["storm", "wasm", Infinity, STORM]);
  expect(active).toBe(10_000);
  expect(Math.min(bytes, growth)).toBeGreaterThan(sized(2, 100) * MIB);
});

/** More than the Wasm memories that Node can hold, which are about 13,000. */
const CROWD = sized(20_000, 100_000);

test(`${CROWD} queues live at once on Wasm, and an unused one takes no linear memory`, async () => {
  const { right, emptyBytes, bytes } = await scenario("memory", ["crowd", CROWD]);
  expect(right).toBe(CROWD);
  expect(emptyBytes).toBeLessThan(3 * MIB);
  expect((bytes - emptyBytes) / CROWD).toBeLessThan(200);
});

test.each(["dispose", "drop"])("storage is reused after queues end by %s", async (ending) => {
  const sizes = await scenario("memory", ["generations", ending, sized(3, 10)]);
  expect(sizes.at(-1)).toBeLessThan(ending === "drop" ? 1.5 * sizes[0] : 3 * MIB);
});

test("garbage collection never activates a token", async () => {
  expect(await scenario("memory", ["collectedToken"])).toEqual({
    collected: true,
    hasPending: false,
  });
});
