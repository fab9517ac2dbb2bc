// Timers set by path, by handle and by operator, on the same paths, against the plain model.

import assert from "node:assert/strict";
import { Scheduler } from "activation-queue/scheduler";
import { describe, expect, test } from "vitest";
import { entries } from "../support/builds.ts";
import { Model } from "../support/model.ts";
import { range, sortedDistinct } from "../support/paths.ts";
import { active, drain, onClock, step } from "../support/queue.ts";
import { seeded } from "../support/random.ts";
import { sized } from "../support/sizes.ts";

const CENTURY = 100 * 365 * 86_400_000;
const CALLS = ["activateAfter", "activateWithin", "debounce"];

/** The buckets' cache is a power of two long, and an extra row's key is a deadline's low 32 bits. */
const EDGES = [...range(12, (bits) => 2 ** (bits + 1)), 2 ** 31, 2 ** 32, 2 ** 33].flatMap((ms) => [
  ms - 1,
  ms,
  ms + 1,
]);

const DELAYS = {
  "a few milliseconds": (below) => below(24) / 4,
  "each edge of the cache": (below) => EDGES[below(EDGES.length)],
  "a microsecond to centuries": (below) => 0.001 * ((3 * CENTURY) / 0.001) ** (below(1000) / 999),
  "the ends of the numbers": (below) =>
    [5e-324, 1, 2 ** 53, 2 ** 90, 1e300, Infinity, -1][below(7)],
};

const PROGRAMS = Object.keys(DELAYS).flatMap((delays) => [
  { delays, operators: 3, start: -7.5 },
  { delays, operators: 120, start: 1.8e12 },
]);

function runProgram(Activations, { delays, operators: count, start }, seed) {
  const below = seeded(seed);
  const pick = (items) => items[below(items.length)];
  const { clock, queue } = onClock(Activations);
  clock.time = start;
  const model = new Model({ now: () => clock.time, growthFactor: Infinity });
  const scheduler = new Scheduler(queue);
  const scopes = [scheduler, scheduler.scope(), scheduler.scope().scope()];
  const ran = [];
  const add = () => pick(scopes).operator(({ path }) => void ran.push(path), { activate: false });
  const operators = range(count, add);
  const handles = new Map();
  const handleOf = (path) => {
    const key = `${path} ${below(2)}`;
    return handles.get(key) ?? handles.set(key, queue.activator(path)).get(key);
  };

  function call(name, ms) {
    const operator = pick(operators);
    const way = below(3);
    const { path: own } = operator;
    const path = way === 0 || below(12) ? own : pick([own.slice(0, -1), [...own, 2 ** 32 - 1]]);
    if (way === 2) queue[name](path, ms);
    else (way === 0 ? operator : handleOf(path))[name](ms);
    model[name](path, ms);
  }

  function replaceOperator() {
    const index = below(count);
    operators[index].dispose();
    model.cancelTimers(operators[index].path);
    operators[index] = add();
  }

  function takeStep() {
    scheduler.step();
    model.advance();
    assert.deepEqual(active(queue), model.active);
    const paths = new Set(operators.map(({ path }) => path.join()));
    assert.deepEqual(
      ran.splice(0),
      model.active.filter((path) => paths.has(path.join())),
    );
  }

  let fired = 0;
  for (let round = 0; round < 1500; round++) {
    const draw = below(1000);
    // The clock also moves with no step, which leaves timers due and not yet delivered.
    if (draw < 780) call(pick(CALLS), DELAYS[delays](below));
    else if (draw < 830) call("cancelTimers");
    else if (draw < 840) replaceOperator();
    else if (draw < 880)
      clock.time += Math.min(model.pendingIn() ?? 1, CENTURY) - pick([0, 0, 0.5]);
    else if (draw < 895) clock.time += pick([1, 1, -1]) * Math.min(DELAYS[delays](below), CENTURY);
    else if (draw < 897) clock.time = pick([start, start + 10 * CENTURY]);
    else if (draw < 960) assert.equal(queue.pendingIn(), model.pendingIn());
    else fired += (takeStep(), model.active.length);
    assert.equal(queue.stats().timers, model.timers.length);
  }
  clock.time = 1e301;
  takeStep();
  assert.deepEqual([queue.stats().timers, queue.pendingIn()], [0, undefined]);
  return fired;
}

describe.each(entries)("$name", ({ Activations }) => {
  test.each(PROGRAMS)("$operators operators, delays of $delays: as the model does", (program) => {
    for (let seed = 0; seed < sized(2, 10); seed++)
      expect(runProgram(Activations, program, seed), `seed ${seed}`).toBeGreaterThan(10);
  });

  test("due timers that wait for room can still be put off, brought forward or dropped", () => {
    const { clock, queue } = onClock(Activations, { maxBytes: 512 });
    for (let i = 0; i < 300; i++) queue.debounce([i], 1 + i);
    clock.time = 300;
    const first = step(queue).length;
    for (let i = 200; i < 300; i++) {
      if (i % 3 === 0) queue.activator([i]).debounce(50);
      else if (i % 3 === 1) queue.debounce([i], Infinity);
      else queue.cancelTimers([i]);
    }
    queue.debounce([201], 20);
    expect(drain(queue)).toEqual(range(200, (i) => [i]).slice(first));
    expect([queue.pendingIn(), queue.stats().timers]).toEqual([20, 33]);
    clock.time = 350;
    expect(sortedDistinct(drain(queue))).toEqual(range(33, (i) => [201 + 3 * i]));
  });

  describe("a table large enough to fire its timers by a scan of its rows", () => {
    const COUNT = 2 ** 17;
    /** Each of 1 to `COUNT`, once. */
    const deadlineOf = (id) => 1 + ((id * 7919) % COUNT);
    const dueBy = (time, after = 0) =>
      range(COUNT).filter((id) => deadlineOf(id) > after && deadlineOf(id) <= time);

    function crowded(options) {
      const { clock, queue } = onClock(Activations, options);
      for (let id = 0; id < COUNT; id++) queue.debounce([3, id], deadlineOf(id));
      const idsAt = (time) => ((clock.time = time), queue.advance(), [...queue.extensions([3])]);
      return { queue, idsAt };
    }

    test.each(sized([COUNT / 2], [COUNT / 64 + 1, COUNT / 4, COUNT / 2, COUNT - 2]))(
      "delivers just the %i that are due, and keeps the rest with their handles",
      (time) => {
        const { queue, idsAt } = crowded();
        const [last] = dueBy(COUNT, COUNT - 1);
        const handle = queue.activator([3, last]);
        handle.debounce(COUNT);
        assert.deepEqual(idsAt(time), dueBy(time));
        expect([queue.stats().timers, queue.pendingIn()]).toEqual([COUNT - time, 1]);
        handle.debounce(COUNT);
        assert.deepEqual(idsAt(COUNT), dueBy(COUNT - 1, time));
        expect(idsAt(time + COUNT)).toEqual([last]);
      },
    );

    test("still gives a queue that is too small for them the earliest", () => {
      const ids = crowded({ maxBytes: 2 ** 18 }).idsAt(COUNT);
      expect(ids.length).toBeGreaterThan(COUNT / 64);
      assert.deepEqual(ids, dueBy(ids.length));
    });
  });

  test("a frozen handle sets and cancels timers", () => {
    const { queue } = onClock(Activations);
    const handle = Object.freeze(queue.activator([1]));
    for (const ms of [5, 9]) handle.debounce(ms);
    expect(queue.pendingIn()).toBe(9);
    handle.cancelTimers();
    expect(queue.pendingIn()).toBe(undefined);
  });

  test("deadlines on one path that agree in their low bits are still told apart", () => {
    const { clock, queue } = onClock(Activations);
    const deadlines = range(300, (i) => 2 ** 90 * (i + 1));
    for (const ms of [...deadlines, ...deadlines]) queue.activateAfter([1], ms);
    expect(queue.stats().timers).toBe(300);
    clock.time = deadlines[249];
    step(queue);
    clock.time = 0;
    for (const ms of deadlines) queue.activateAfter([1], ms);
    expect([queue.stats().timers, queue.pendingIn()]).toEqual([300, 2 ** 90]);
  });

  test("pendingIn stays exact while the earliest of a crowd keeps leaving", () => {
    const { queue } = onClock(Activations);
    for (let i = 0; i < 5000; i++) queue.debounce([i], CENTURY + i);
    const delays = range(4999, (i) => {
      if (i % 2) queue.cancelTimers([i]);
      else queue.debounce([i], 2 * CENTURY);
      return queue.pendingIn() - CENTURY;
    });
    expect(delays).toEqual(range(4999, (i) => i + 1));
  });

  test("a deadline too far for a number is never, and a debounce of it drops the last", () => {
    const { clock, queue } = onClock(Activations);
    queue.debounce([1], 5);
    queue.debounce([2], 5);
    clock.time = 1e308;
    queue.debounce([1], 1e308);
    queue.activator([2]).debounce(1e308);
    queue.activateAfter([3], 1e308);
    expect([queue.stats().timers, queue.pendingIn()]).toEqual([0, undefined]);
  });

  test("a clock that sets another timer does not disturb the path of the first", () => {
    let reenter = true;
    let time = 0;
    const now = () => (reenter && ((reenter = false), queue.activateAfter([8, 8], 1)), time);
    const queue = new Activations({ now });
    queue.activateAfter([1, 2], 1);
    time = 1;
    expect(step(queue).join(" ")).toBe("1,2 8,8");
  });

  test("performance.now itself works as the clock", () => {
    const queue = new Activations({ now: performance.now });
    queue.activateAfter([1], 60_000);
    expect(queue.pendingIn()).toBeGreaterThan(0);
  });
});
