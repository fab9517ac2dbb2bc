import { describe, expect, test } from "vitest";
import { entries } from "../support/builds.ts";
import { range } from "../support/paths.ts";
import { onClock, step } from "../support/queue.ts";

describe.each(entries)("$name", ({ Activations, CapacityError }) => {
  function setUp(options) {
    const { clock, queue } = onClock(Activations, options);
    const stepAt = (time) => {
      clock.time = time;
      return step(queue);
    };
    return { clock, queue, stepAt };
  }

  test("a timer fires at the first advance at or after its deadline, which rounds up", () => {
    const { clock, queue, stepAt } = setUp();
    clock.time = 0.25;
    queue.activateAfter([1], 4);
    expect([4.25, 4.999, 5, 6].map(stepAt)).toEqual([[], [], [[1]], []]);
  });

  test("every deadline of activateAfter fires, and those in one millisecond share a timer", () => {
    const { queue, stepAt } = setUp();
    for (const ms of [2, 1.5, 1.1, 4]) queue.activateAfter([1], ms);
    expect(queue.stats().timers).toBe(2);
    expect([2, 3, 4].map(stepAt)).toEqual([[[1]], [], [[1]]]);
  });

  test("activateWithin keeps only the earliest deadline, beside those of activateAfter", () => {
    const { queue, stepAt } = setUp();
    for (const ms of [9, 3, 7]) queue.activateWithin([1], ms);
    queue.activateAfter([1], 5);
    expect(queue.stats().timers).toBe(2);
    expect([2, 3, 5, 9].map(stepAt)).toEqual([[], [[1]], [[1]], []]);
    queue.activateWithin([1], 1);
    expect(stepAt(10)).toEqual([[1]]);
  });

  test.each(["activateAfter", "activateWithin"])(
    "%s: no delay is activate, and Infinity is never",
    (call) => {
      const { queue, stepAt } = setUp();
      for (const [i, ms] of [0, -1, -Infinity, Infinity].entries()) queue[call]([i], ms);
      expect(queue.stats()).toMatchObject({ pending: 3, timers: 0 });
      expect(stepAt(1e300)).toEqual([[0], [1], [2]]);
    },
  );

  test("cancelTimers drops a subtree's timers, and nothing else", () => {
    const { queue, stepAt } = setUp();
    for (const path of [[], [1], [1, 2], [1, 2, 3], [1, 20], [2]]) queue.activateAfter(path, 1);
    queue.activateWithin([1, 2, 4], 1);
    queue.activate([1, 2, 5]);
    queue.cancelTimers([1, 2]);
    queue.cancelTimers([7, 7]);
    expect(stepAt(1)).toEqual([[], [1], [1, 2, 5], [1, 20], [2]]);
  });

  test("hasPending and emptyFor follow the pending entries, the active set and the timers", () => {
    const { clock, queue } = setUp();
    const read = () => [queue.hasPending, queue.emptyFor()];
    expect(read()).toEqual([false, undefined]);
    queue.activateAfter([1], 10);
    clock.time = 2.5;
    expect(read()).toEqual([false, 7.5]);
    clock.time = 10;
    expect(read()).toEqual([true, 0]);
    queue.advance();
    expect(read()).toEqual([false, 0]);
    queue.advance();
    expect(read()).toEqual([false, undefined]);
    queue.activate([]);
    expect(read()).toEqual([true, 0]);
  });

  test("due timers do not count as compactions, or leave pending above the threshold", () => {
    const { queue, stepAt } = setUp({ minThreshold: 1 });
    for (let i = 0; i < 500; i++) queue.activateAfter([i], 1);
    expect(stepAt(1)).toEqual(range(500, (i) => [i]));
    expect(queue.stats()).toMatchObject({ pending: 0, timers: 0, compactions: 0 });
  });

  test("a timer past maxTimers is refused, but one that takes no new place is not", () => {
    const { queue, stepAt } = setUp({ maxTimers: 2 });
    queue.activateAfter([1], 5);
    queue.activateWithin([2], 9);
    expect(() => queue.activateAfter([3], 1)).toThrow(CapacityError);
    expect(() => queue.activateWithin([1], 1)).toThrow("maxTimers");
    queue.activateAfter([1], 5);
    queue.activateWithin([2], 5);
    expect(stepAt(5)).toEqual([[1], [2]]);
    queue.activateAfter([3], 1);
    expect(stepAt(6)).toEqual([[3]]);
  });

  test("a clock that goes backwards delays a timer, and loses none", () => {
    const { queue, stepAt } = setUp();
    queue.activateAfter([1], 5);
    expect([-1000, 4, 5].map(stepAt)).toEqual([[], [], [[1]]]);
  });

  test.each([NaN, Infinity, undefined])(
    "a clock that returns %s refuses new timers, and holds up nothing else",
    (time) => {
      const { clock, queue, stepAt } = setUp();
      queue.activateAfter([1], 5);
      clock.time = time;
      expect(() => queue.activateAfter([2], 1)).toThrow(
        "the result of now() must be a finite number",
      );
      queue.activate([3]);
      expect([time, 5].map(stepAt)).toEqual([[[3]], [[1]]]);
    },
  );

  test("a clock that throws or re-enters loses nothing", () => {
    let now = () => 0;
    const queue = new Activations({ now: () => now() });
    queue.activateAfter([1], 5);
    queue.activate([2]);
    now = () => expect.unreachable("no time");
    expect(() => queue.advance()).toThrow("no time");
    now = () => (queue.activate([3]), 5);
    expect(step(queue)).toEqual([[1], [2], [3]]);
  });
});
