// npm run test:soak
// A billion activations, with steps, queries and timers. Fails if memory grows or a wake-up is lost.

import assert from "node:assert/strict";
import { Activations } from "activation-queue";
import { liveBytes } from "../programs/harness.ts";
import { range } from "../support/paths.ts";
import { seeded } from "../support/random.ts";

const LAPS = 10;
const ACTIVATIONS_PER_LAP = 100_000_000;
const OPERATORS = 2_000;
const MAX_GROWTH_BYTES = 4 * 2 ** 20;

const below = seeded(1);
let time = 0;
const queue = new Activations({ now: () => time });
const totals = { activations: 0, steps: 0, timers: 0 };

/** One step over operators that no earlier step has had, one in fifty with a long path. */
function step(size) {
  const dataflow = totals.steps++;
  const paths = range(Math.min(size, OPERATORS), (id) =>
    id % 50 ? [dataflow, id] : [dataflow, id, ...range(12)],
  );
  const woken = new Set();
  for (let i = 0; i < size; i++) {
    const id = below(paths.length);
    queue.activate(paths[id]);
    if (i < 4 * OPERATORS || woken.size < paths.length) woken.add(id);
  }
  queue.activateAfter([dataflow, OPERATORS], 1);
  queue.activateWithin([dataflow, OPERATORS + 1], 50);
  queue.cancelTimers([dataflow, OPERATORS + 1]);
  woken.add(OPERATORS);
  totals.activations += size;
  totals.timers += 2;
  time++;

  queue.advance();
  assert.equal(queue.stats().active, woken.size);
  queue.forExtensions([dataflow], (id) => assert.ok(woken.delete(id)));
  assert.equal(woken.size, 0);
}

let baseline;
for (let lap = 1; lap <= LAPS; lap++) {
  while (totals.activations < lap * ACTIVATIONS_PER_LAP)
    step(below(100) === 0 ? 1_000_000 : 1 + below(50));
  const bytes = await liveBytes();
  baseline ??= bytes;
  const { rss } = process.memoryUsage();
  console.log(
    JSON.stringify({ ...totals, queueBytes: queue.stats().bytes, liveBytes: bytes, rss }),
  );
  assert.ok(bytes - baseline < MAX_GROWTH_BYTES, "memory grew");
}
console.log("Memory stayed flat, and every step's active set was right.");
