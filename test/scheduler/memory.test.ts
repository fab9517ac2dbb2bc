import { describe, expect, test } from "vitest";
import { scenario } from "../support/host.ts";
import { sized } from "../support/sizes.ts";

const measure = (...args) => scenario("scheduler-memory", args);
const FLAT_BYTES = 2 ** 20;

/** If each left one pointer behind, the smaller number of either would pass `FLAT_BYTES`. */
const DATAFLOWS = sized(160_000, 300_000);
const OPERATORS = sized(200_000, 2_000_000);

const MODES = ["stepping", "no steps", "watched", "in a split step"];

test(`${DATAFLOWS} dataflows, each with a timer, come and go in flat memory`, async () => {
  const { runs, growth, timers } = await scenario("scheduler", ["churn", DATAFLOWS]);
  expect([runs, timers]).toEqual([DATAFLOWS, 0]);
  expect(growth).toBeLessThan(FLAT_BYTES);
});

test("an operator takes at most 250 bytes of heap, its callback aside", async () => {
  expect(await measure("operatorBytes")).toBeLessThanOrEqual(250);
});

test("what is disposed keeps no callback alive, though its handle is kept", async () => {
  expect(await measure("captures")).toEqual({ before: 5, after: 0, disposed: [true, true, true] });
});

test("operators disposed from both ends of a scope leave next to nothing", async () => {
  expect(await measure("disposeFromBothEnds", sized(100_000, 400_000))).toBeLessThan(FLAT_BYTES);
});

test("disposed operators and dropped handles can be collected, whatever they were doing", async () => {
  expect(
    await scenario("scheduler-memory", ["keptAlive"], ["--no-concurrent-recompilation"]),
  ).toEqual({
    ran: 0,
    asked: 0,
    askedBesideRawPath: 0,
    moved: 0,
    waiting: 0,
    refusedTimer: 0,
    activators: 0,
  });
});

test("logging a scheduler and its pending operators costs them nothing that lasts", async () => {
  const { text, growth } = await measure("logging");
  expect(text).toContain("pending: 100000");
  // A reading of the heap varies by a page of 256 KiB. One pointer each would be 800 kB.
  expect(growth).toBeLessThan(FLAT_BYTES / 2);
});

describe.each(["wasm", "pure"])("%s", (entry) => {
  // Optimizing on the main thread makes the warm-up the same on a busy machine.
  const flags = ["--no-concurrent-recompilation", "--min-semi-space-size=64"];

  test("a step allocates nothing for each operator that a thread wakes", async () => {
    expect(await scenario("scheduler-memory", ["threadAllocation", entry], flags)).toBeLessThan(2);
  });

  test("a steady step allocates nothing", async () => {
    const bytesPerStep = await scenario(
      "scheduler-memory",
      ["allocation", entry, sized(5, 12)],
      flags,
    );
    expect(Object.keys(bytesPerStep)).toHaveLength(7);
    // The smallest object is 12 bytes, and measuring costs a few hundred in all.
    expect(Object.entries(bytesPerStep).filter(([, bytes]) => bytes >= 1)).toEqual([]);
  });
});

test.each(MODES)(
  `%s: ${OPERATORS} operators come and go in flat memory, the queue's entries aside`,
  async (mode) => {
    expect(await measure("comeAndGo", mode, OPERATORS)).toBeLessThan(FLAT_BYTES);
  },
);

test.each(sized(["stepping"], MODES))(
  "%s: memory falls when a large graph is disposed",
  async (mode) => {
    const { held, left } = await measure("release", mode);
    expect(held).toBeGreaterThan(20 * FLAT_BYTES);
    expect(left).toBeLessThan(FLAT_BYTES);
  },
);
