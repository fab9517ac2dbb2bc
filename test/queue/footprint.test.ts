import { expect, test } from "vitest";
import { scenario } from "../support/host.ts";
import { FULL_SIZE, sized } from "../support/sizes.ts";

test.each(["activateAfter", "activateWithin", "debounce"])(
  "a timer from %s takes at most 200 bytes where operators share their scopes",
  async (call) => {
    const bytes = await scenario("memory", ["timerBytes", "pure", call, "shared"]);
    expect(bytes).toBeGreaterThan(16);
    expect(bytes).toBeLessThanOrEqual(200);
  },
);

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
