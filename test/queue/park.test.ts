import { getEventListeners } from "node:events";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { entries } from "../support/builds.ts";
import { isSettled } from "../support/host.ts";
import { range } from "../support/paths.ts";
import { active, extensions, onClock, step } from "../support/queue.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe.each(entries)("$name", ({ Activations }) => {
  test.each([
    ["activate", (queue) => queue.activate([1])],
    ["a long path", (queue) => queue.activate(range(20))],
    ["a handle", (queue) => queue.activator([1]).activate()],
    ["a delay of 0", (queue) => queue.activateAfter([1], 0)],
    ["dispose", (queue) => queue.dispose()],
  ])("every parked caller wakes on %s, whatever came in between", async (_, wake) => {
    const between = [
      () => {},
      (queue) => queue.advance(),
      (queue) => queue.compact(),
      (queue) => range(70, () => queue.advance()),
    ];
    for (const disturb of between) {
      const queue = new Activations();
      for (let warm = 0; warm < 2; warm++)
        step(
          queue,
          range(100, () => range(20)),
        );
      const parked = [queue.park(), queue.park()];
      disturb(queue);
      expect(await isSettled(Promise.race(parked))).toBe(false);
      wake(queue);
      expect(await isSettled(Promise.all(parked))).toBe(true);
    }
  });

  test("park resolves at once if there is no reason to wait", async () => {
    const [pending, disposed, idle] = range(3, () => new Activations());
    pending.activate([1]);
    disposed.dispose();
    expect(
      await isSettled(
        Promise.all([pending.park(), disposed.park(), idle.park({ signal: AbortSignal.abort() })]),
      ),
    ).toBe(true);
  });

  test("a timer wakes it, even one that is set, or brought forward, after parking", async () => {
    const queue = new Activations();
    const parked = queue.park();
    queue.activateWithin([1], 1000);
    queue.activateWithin([1], 10);
    await vi.advanceTimersByTimeAsync(9);
    expect(await isSettled(parked)).toBe(false);
    await vi.advanceTimersByTimeAsync(1);
    expect([await isSettled(parked), step(queue), vi.getTimerCount()]).toEqual([true, [[1]], 0]);
  });

  test("a cancelled timer neither wakes it nor leaves a host timer", async () => {
    const queue = new Activations();
    queue.activateAfter([1], 10);
    const parked = queue.park();
    queue.cancelTimers([]);
    expect([vi.getTimerCount(), await isSettled(parked)]).toEqual([0, false]);
  });

  test("a host timer that fires early is set again", async () => {
    const { clock, queue } = onClock(Activations);
    queue.activateAfter([1], 10);
    const parked = queue.park();
    clock.time = 9.5;
    await vi.advanceTimersByTimeAsync(10);
    expect(await isSettled(parked)).toBe(false);
    clock.time = 10;
    await vi.advanceTimersByTimeAsync(1);
    expect(await isSettled(parked)).toBe(true);
  });

  test("it wakes if someone else's advance takes the timer it was waiting for", async () => {
    const { clock, queue } = onClock(Activations);
    queue.activateAfter([1], 10);
    const parked = queue.park();
    clock.time = 10;
    queue.advance();
    expect([await isSettled(parked), vi.getTimerCount()]).toEqual([true, 0]);
  });

  test("an abort wakes only its own caller, and nothing is left behind", async () => {
    const queue = new Activations();
    const [first, second] = [new AbortController(), new AbortController()];
    queue.activateAfter([1], 1000);
    const parked = [first, second].map(({ signal }) => queue.park({ signal }));
    first.abort();
    expect([await isSettled(parked[0]), await isSettled(parked[1])]).toEqual([true, false]);
    queue.activate([2]);
    expect([
      await isSettled(parked[1]),
      vi.getTimerCount(),
      getEventListeners(second.signal, "abort"),
    ]).toEqual([true, 0, []]);
  });

  test.each(["dispose", Symbol.dispose])(
    "after %s, a queue reads as empty and ignores activations",
    (dispose) => {
      const queue = new Activations();
      const handle = queue.activator([4]);
      step(queue, [[1], range(20)]);
      queue.activate([2]);
      queue.activateAfter([3], 5);
      queue[dispose]();
      queue[dispose]();
      for (const call of ["activate", "activateAfter", "activateWithin"]) {
        queue[call]([5], 5);
        handle[call](5);
      }
      queue.compact();
      expect([
        active(queue),
        extensions(queue, []),
        queue.hasPending,
        queue.emptyFor(),
        queue.disposed,
      ]).toEqual([[], [], false, undefined, true]);
      expect(range(70, () => step(queue, [[6]])).flat()).toEqual([]);
      expect(queue.stats()).toMatchObject({ pending: 0, active: 0, timers: 0, bytes: 0 });
    },
  );
});
