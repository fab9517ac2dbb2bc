// The storm demo's model, which needs no browser.

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Pressure } from "../../examples/demos/storm/pressure.ts";
import { adviceToOverflow } from "../../examples/demos/storm/status.ts";
import { Storm } from "../../examples/demos/storm/storm.ts";

/** One operator in four is a source. */
const SOURCES = 16;
const FRAME_MS = 16;

// With the clock stopped, sources never run out of their share of a frame.
beforeEach(() => vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => vi.useRealTimers());

function createStorm(recordsPerSecond, stepIntervalMs) {
  const setup = { store: "wasm", operatorCount: 4 * SOURCES, growthFactor: 2, maxBytes: 2 ** 20 };
  return new Storm(setup, { recordsPerSecond, style: "paths", stepIntervalMs });
}

/** Runs a frame, and returns the highest, lowest and latest pending counts that a chart gets. */
function frame(storm, lane) {
  storm.blow(FRAME_MS);
  return lane.gauge.takeSwing().map(({ pending }) => pending);
}

test("a frame with many teeth swings from the threshold down to the distinct paths", () => {
  const storm = createStorm(30_000, 8000);
  // Long enough for every source to have been activated.
  for (let count = 0; count < 20; count++) frame(storm, storm.compacting);
  for (let count = 0; count < 20; count++) {
    const swing = frame(storm, storm.compacting);
    expect(swing).toEqual([2 * SOURCES, SOURCES, storm.compacting.queue.stats().pending]);
  }
});

test("a ramp only rises until its step, which falls on time within a frame", () => {
  const storm = createStorm(1000, 100);
  const swings = Array.from({ length: 8 }, () => frame(storm, storm.uncompacted));
  const rising = (pending) => [pending, pending, pending];
  expect(swings).toEqual([...[16, 32, 48, 64, 80, 96].map(rising), [100, 0, 12], rising(28)]);
});

test("pressure holds until the load changes, and the next two steps then set it", () => {
  const pressure = new Pressure();
  const interval = (level) => {
    pressure.raise(level);
    pressure.endInterval();
    return pressure.level;
  };
  expect(["squeezed", "full", "roomy"].map(interval)).toEqual(["squeezed", "full", "full"]);
  pressure.review();
  expect(["full", "squeezed", "roomy"].map(interval)).toEqual(["full", "squeezed", "squeezed"]);
});

test.each([
  [2 ** 14, "lower the cap to 2 KiB"],
  [2 ** 11, "raise the source rate"],
])("with the most operators and a cap of %i, the advice is to %s", (maxBytes, advice) => {
  expect(adviceToOverflow({ maxBytes, operatorCount: 4096 })).toBe(advice);
});
