import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { entries } from "../support/builds.ts";
import { isSettled } from "../support/host.ts";
import { onClock, step } from "../support/queue.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe.each(entries)("$name", ({ Activations }) => {
  function parkedOnTimer(options) {
    const { clock, queue } = onClock(Activations, options);
    queue.activateAfter([1], 60_000);
    return { clock, queue, parked: queue.park() };
  }

  test.each([
    ["activateAfter", (queue) => queue.activateAfter([2], 10)],
    ["activateWithin", (queue) => queue.activateWithin([2], 10)],
    ["debounce", (queue) => queue.debounce([2], 10)],
    ["a handle's timer", (queue) => queue.activator([2]).activateAfter(10)],
    ["cancelTimers", (queue) => queue.cancelTimers([2])],
    ["hasPending", (queue) => queue.hasPending],
    ["pendingIn", (queue) => queue.pendingIn()],
    ["emptyFor", (queue) => queue.emptyFor()],
    ["another park", (queue) => queue.park()],
  ])("after the clock jumps past a timer, %s wakes those who are parked", async (_, look) => {
    const { clock, queue, parked } = parkedOnTimer();
    clock.time = 120_000;
    expect(await isSettled(parked)).toBe(false);
    look(queue);
    expect([await isSettled(parked), step(queue)]).toEqual([true, [[1]]]);
  });

  test("a timer that is refused has still read the clock, and wakes them", async () => {
    const { clock, queue, parked } = parkedOnTimer({ maxTimers: 1 });
    clock.time = 120_000;
    expect(() => queue.activateAfter([2], 10)).toThrow("maxTimers");
    expect(await isSettled(parked)).toBe(true);
  });

  test("a jump that stops short of the timer shortens the wait", async () => {
    const { clock, queue, parked } = parkedOnTimer();
    clock.time = 59_990;
    expect([queue.pendingIn(), await isSettled(parked)]).toEqual([10, false]);
    clock.time = 60_000;
    await vi.advanceTimersByTimeAsync(10);
    expect(await isSettled(parked)).toBe(true);
  });
});
