import { abortSoon, expectEqual, step } from "./helpers.js";

const DELAY_MS = 20;
const HOUR_MS = 3_600_000;

export async function parksUntilWoken(Activations) {
  const queue = new Activations();
  const start = performance.now();
  queue.activateAfter([1], HOUR_MS);
  queue.activateWithin([2], HOUR_MS);
  queue.activateWithin([2], DELAY_MS);
  queue.activateAfter([3, 0], 1);
  queue.cancelTimers([3]);
  expectEqual("timers", queue.stats().timers, 2);
  await queue.park();
  expectEqual("the park lasted until the deadline", performance.now() >= start + DELAY_MS, true);
  expectEqual("woken by a timer", step(queue), [[2]]);

  setTimeout(() => queue.activate([4]));
  await queue.park();
  expectEqual("woken by an activation", step(queue), [[4]]);

  // The hour's timer stays behind, and must not keep the process alive.
  const signal = abortSoon();
  await queue.park({ signal });
  expectEqual("woken by a signal", [signal.aborted, step(queue)], [true, []]);
}
