import { describe, expect, test } from "vitest";
import { entries } from "../support/builds.ts";
import { range } from "../support/paths.ts";
import { fill, onClock, step } from "../support/queue.ts";

const CALLERS = [
  ["the queue", (queue) => (ms) => queue.debounce([1], ms)],
  ["an Activator", (queue) => (ms) => queue.activator([1]).debounce(ms)],
];

describe.each(entries)("$name", ({ Activations, CapacityError }) => {
  /** The times, of the next `count` milliseconds, at which a step runs anything. */
  const firings = ({ clock, queue }, count) =>
    range(count).flatMap(() => (clock.time++, step(queue).length > 0 ? [clock.time] : []));

  describe.each(CALLERS)("through %s", (_, bind) => {
    function open(options) {
      const timed = onClock(Activations, options);
      return { ...timed, debounce: bind(timed.queue) };
    }

    test("twenty keystrokes cause one run, counted from the last, and hold one timer", () => {
      const timed = open({ maxTimers: 1 });
      const during = range(20).flatMap(() => (timed.debounce(10), firings(timed, 5)));
      expect([during, firings(timed, 50)]).toEqual([[], [105]]);
    });

    test("a shorter delay brings the deadline forward", () => {
      const timed = open();
      timed.debounce(30);
      timed.debounce(3);
      expect(firings(timed, 50)).toEqual([3]);
    });

    test.each([
      [0, [[1]]],
      [-1, [[1]]],
      [Infinity, []],
    ])("a delay of %d drops the deadline, and none of the path's other timers", (ms, now) => {
      const timed = open();
      timed.queue.activateAfter([1], 4);
      timed.debounce(6);
      timed.queue.activateWithin([1], 8);
      timed.debounce(ms);
      expect([step(timed.queue), firings(timed, 20)]).toEqual([now, [4, 8]]);
    });

    test("a call that is refused leaves the deadline", () => {
      const timed = open({ maxBytes: 256 });
      timed.debounce(5);
      fill(timed.queue);
      expect(() => timed.debounce(0)).toThrow(CapacityError);
      expect(() => timed.debounce(NaN)).toThrow("debounce: ms must be a number");
      expect(() => timed.debounce("0")).toThrow(TypeError);
      expect(firings(timed, 20)).toEqual([1, 5]);
    });
  });

  test("an Activator cancels every kind of timer at and under its path, and no other", () => {
    const { clock, queue } = onClock(Activations);
    for (const path of [[], [1], [1, 0], [2]]) {
      for (const call of ["activateAfter", "activateWithin", "debounce"]) queue[call](path, 5);
    }
    queue.activator([1]).cancelTimers();
    clock.time = 5;
    expect([queue.stats().timers, step(queue)]).toEqual([6, [[], [2]]]);
  });
});
