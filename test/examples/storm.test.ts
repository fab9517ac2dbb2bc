// The storm demo's model, which needs no browser.

import { Activations } from "activation-queue";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Storm } from "../../examples/demos/storm/storm.ts";

/** One operator in four is a source. */
const SOURCES = 16;
const FRAME_MS = 16;

// With the clock stopped, sources never run out of their share of a frame.
beforeEach(() => vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => vi.useRealTimers());

function createStorm() {
  const createQueue = (options) => new Activations(options);
  return new Storm({ createQueue, operatorCount: 4 * SOURCES, growthFactor: 2, maxBytes: 2 ** 20 });
}

/** Runs a frame, and returns the highest, lowest and latest pending counts that a chart gets. */
function frame(storm, lane, recordsPerSecond, stepIntervalMs) {
  storm.blow(FRAME_MS, { recordsPerSecond, style: "paths", stepIntervalMs });
  return lane.gauge.takeSwing().map(({ pending }) => pending);
}

test("a frame with many teeth swings from the threshold down to the distinct paths", () => {
  const storm = createStorm();
  // Long enough for every source to have been activated.
  for (let count = 0; count < 20; count++) frame(storm, storm.compacting, 30_000, 8000);
  for (let count = 0; count < 20; count++) {
    const swing = frame(storm, storm.compacting, 30_000, 8000);
    expect(swing).toEqual([2 * SOURCES, SOURCES, storm.compacting.queue.stats().pending]);
  }
});

test("a ramp only rises until its step, which falls on time within a frame", () => {
  const storm = createStorm();
  const swings = Array.from({ length: 8 }, () => frame(storm, storm.uncompacted, 1000, 100));
  const rising = (pending) => [pending, pending, pending];
  expect(swings).toEqual([...[16, 32, 48, 64, 80, 96].map(rising), [100, 0, 12], rising(28)]);
});
