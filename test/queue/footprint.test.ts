import { expect, test } from "vitest";
import { scenario } from "../support/host.ts";
import { FULL_SIZE, sized } from "../support/sizes.ts";

const TIMERS = sized(125_000, 1_000_000);

/** A compiler at work on another thread holds on to the arrays that its function has seen. */
const QUIET = ["--no-concurrent-recompilation"];

test.each([
  { timers: TIMERS, scopes: 1, limit: 100 },
  // Just past a power of two, where the tables are at their emptiest.
  { timers: 2 ** 16 + 1, scopes: 100, limit: 200 },
])("each of $timers timers in $scopes scopes takes at most $limit bytes", async (load) => {
  const bytes = Object.values(await scenario("memory", ["timerBytes", load.timers, load.scopes]));
  expect(bytes).toHaveLength(3);
  expect(Math.min(...bytes)).toBeGreaterThan(16);
  expect(Math.max(...bytes)).toBeLessThanOrEqual(load.limit);
});

test.each(["cancelled", "fired"])(
  "50,000 timers whose ids are fresh, and %s in turn, take at most 10 MB",
  async (ending) => {
    const { peak, timers } = await scenario("memory", ["timerChurn", 50_000, ending], QUIET);
    expect(timers).toBe(50_000);
    expect(peak).toBeLessThanOrEqual(10e6);
  },
);

test("a queue with one timer takes under 5 KiB", async () => {
  expect(await scenario("memory", ["oneTimerBytes"])).toBeLessThan(5 * 2 ** 10);
});

test("timers that have gone leave nothing behind, with or without a step", async () => {
  const left = Object.entries(
    await scenario("memory", ["staleTimers", sized(50_000, 1_000_000)], QUIET),
  );
  expect(left).toHaveLength(5);
  expect(left.filter(([, bytes]) => bytes > 2 ** 19)).toEqual([]);
});

/** One copy of the smaller batch would already pass the limit below. */
const BATCH = sized(1_000_000, 4_000_000);

test.each([
  ["wasm", "typed"],
  ["wasm", "plain"],
  ["pure", "typed"],
])(`%s: a %s batch of ${BATCH} needs under 3 MiB of working memory`, async (entry, kind) => {
  const { growth, ...counts } = await scenario("memory", ["hugeBatch", entry, kind, BATCH]);
  expect(counts).toEqual({ sent: BATCH, active: 1000 });
  expect(growth).toBeLessThan(3 * 2 ** 20);
});

test.each([2 ** 16, 2 ** 18 + 1])("reading %i ids takes memory that follows them", async (size) => {
  const { length, growth } = await scenario("memory", ["answer", size]);
  expect(length).toBe(size);
  expect(growth).toBeLessThan(4 * Uint32Array.BYTES_PER_ELEMENT * size);
});

if (FULL_SIZE) {
  test("the pure store sorts a million distinct paths in a heap of 12 MB", async () => {
    const flags = ["--max-old-space-size=12"];
    expect(await scenario("memory", ["distinct", 1_000_000], flags)).toBe(1_000_000);
  });

  test("with no maxBytes, a queue that is full names the cap of 1 GiB", async () => {
    expect(await scenario("memory", ["gibibyte"])).toMatch(
      /^CapacityError: activate: the queue is full.* at most 1 GiB, however high maxBytes is$/,
    );
  });
}
