import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { entries } from "../support/builds.ts";
import { isSettled, scenario } from "../support/host.ts";
import { onClock, step } from "../support/queue.ts";

describe.each(entries)("$name", ({ Activations }) => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  test("pendingIn counts down to the next timer, whatever is active", () => {
    const { clock, queue } = onClock(Activations);
    step(queue, [[1]]);
    expect([queue.pendingIn(), queue.emptyFor()]).toEqual([undefined, 0]);
    queue.activateAfter([2], 10);
    clock.time = 4;
    expect([queue.pendingIn(), queue.emptyFor()]).toEqual([6, 0]);
    clock.time = 11;
    expect([queue.pendingIn(), step(queue), queue.pendingIn()]).toEqual([0, [[2]], undefined]);
    queue.activate([3]);
    expect(queue.pendingIn()).toBe(0);
  });

  test("a timeout goes by the host's time, and wakes only its own caller", async () => {
    const { clock, queue } = onClock(Activations);
    const [timed, patient] = [queue.park({ timeout: 10 }), queue.park()];
    clock.time = 1000;
    await vi.advanceTimersByTimeAsync(9);
    expect(await isSettled(timed)).toBe(false);
    await vi.advanceTimersByTimeAsync(1);
    expect([await isSettled(timed), await isSettled(patient)]).toEqual([true, false]);
    queue.activate([1]);
    expect(await isSettled(patient)).toBe(true);
  });

  test("a park that wakes before its timeout leaves no host timer", async () => {
    const queue = new Activations();
    const parked = queue.park({ timeout: 10 });
    queue.activate([1]);
    expect([await isSettled(parked), vi.getTimerCount()]).toEqual([true, 0]);
  });

  test.each([0, -5, 2 ** 31 + 5])(
    "a timeout of %d ms ends then, and no sooner",
    async (timeout) => {
      const parked = new Activations().park({ timeout });
      if (timeout > 0) await vi.advanceTimersByTimeAsync(timeout - 1);
      expect(await isSettled(parked)).toBe(false);
      await vi.advanceTimersByTimeAsync(1);
      expect(await isSettled(parked)).toBe(true);
    },
  );

  test("a timeout that is no number is refused", () => {
    const queue = new Activations();
    expect(() => queue.park({ timeout: "5" })).toThrow(TypeError);
    expect(() => queue.park({ timeout: NaN })).toThrow("park: timeout must be a number, got NaN");
  });
});

test("a park's timeout keeps Node alive", async () => {
  expect(await scenario("memory", ["timeout"])).toBe("woke");
});
