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

export async function debouncesAndTimesOut(Activations) {
  let now = 0;
  const queue = new Activations({ now: () => now });
  const activator = queue.activator([2]);
  queue.debounce([1], 10);
  activator.debounce(5);
  activator.cancelTimers();
  now = 8;
  queue.debounce([1], 10);
  expectEqual("time to the latest deadline", queue.pendingIn(), 10);
  now = 17;
  expectEqual("before the deadline", step(queue), []);
  now = 18;
  expectEqual("at the deadline", step(queue), [[1]]);
  expectEqual("pendingIn ignores the active set", queue.pendingIn(), undefined);

  // Only the timeout keeps the process alive here.
  await queue.park({ timeout: DELAY_MS });
  expectEqual("woken by a timeout", step(queue), []);
}
