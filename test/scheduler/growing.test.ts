// Graphs that grow, and ranks that change, in the midst of a step.

import { Scheduler } from "activation-queue/scheduler";
import { describe, expect, test } from "vitest";
import { entries } from "../support/builds.ts";
import { range, spell } from "../support/paths.ts";
import { fill } from "../support/queue.ts";
import { seeded } from "../support/random.ts";
import { logged, thrownBy } from "../support/scheduler.ts";

const byPosition = (a, b) => a.rank - b.rank || (spell(a.path) < spell(b.path) ? -1 : 1);
const pathsOf = (operators) => operators.map(({ path }) => path.join());

describe.each(entries)("$name", ({ Activations, CapacityError }) => {
  function growing() {
    const world = logged(Activations);
    const join = (name, scope = world.scheduler, options = {}) =>
      scope.operator(() => void world.log.push(name), { joinStep: true, ...options });
    return { ...world, join };
  }

  test("with joinStep, a new operator follows the cursor's rule, even in a new scope", () => {
    const { scheduler, add, join, stepLog } = growing();
    const early = scheduler.scope();
    add("maker", () => {
      join("behind", early);
      join("ranked", early, { rank: 1 });
      join("nested", scheduler.scope().scope());
      join("idle", scheduler, { activate: false });
      join("by hand", scheduler, { activate: false }).activate();
      join("plain", scheduler, { joinStep: false }).activate();
    });
    expect(range(3, stepLog)).toEqual(["maker nested by hand ranked", "behind plain", ""]);
  });

  test("the cursor keeps its place when the running operator, or its scope, is disposed", () => {
    for (const ending of ["self", "scope"]) {
      const { scheduler, add, join, stepLog } = growing();
      const [early, middle, late] = range(3, () => scheduler.scope());
      const remake = (self) => {
        (ending === "self" ? self : middle).dispose();
        range(100, () => early.scope());
        join("early", early);
        join("sibling", ending === "self" ? middle : late);
        join("late", late);
      };
      add("maker", remake, middle);
      expect(range(2, stepLog)).toEqual(["maker sibling late", "early"]);
    }
  });

  test("an operator that would join, but that a full queue refuses, is not added", () => {
    const { queue, scheduler, add, stepLog } = logged(Activations, { maxBytes: 512 });
    const early = scheduler.scope();
    add("maker", () => {
      fill(queue, (i) => [9, i]);
      expect(() => early.operator(() => {}, { joinStep: true })).toThrow(CapacityError);
    });
    expect([stepLog(), early.scope().path]).toEqual(["maker", [0, 0]]);
  });

  // The agenda sorts all afresh past 4,096 buckets, and when 1,024 more have left than wait.
  test.each([
    [1, 3000],
    [7, 3000],
    [2 ** 31 - 1, 4000],
    [2 ** 31 - 1, 6000],
  ])("at %i ranks, %i operators that join early scopes and move run in order", (ranks, count) => {
    const below = seeded(ranks);
    const scheduler = new Scheduler(new Activations(), { maxRank: 2 ** 31 - 1 });
    const ran = [];
    let made;
    const pickRank = () => 2 ** 31 - 1 - below(ranks);
    scheduler.operator(() => {
      const run = (self) => void ran.push(self);
      made = range(count, () =>
        scopes[below(5)].operator(run, { joinStep: true, rank: pickRank() }),
      );
      for (let i = 0; i < 4 * count; i++) made[below(count)].rank = pickRank();
      made[0].dispose();
      expect(pathsOf(scheduler.pending())).toEqual(pathsOf(made.slice(1).sort(byPosition)));
    });
    const scopes = range(5, () => scheduler.scope());
    expect(scheduler.step()).toBe(count);
    expect(pathsOf(ran)).toEqual(pathsOf(made.slice(1).sort(byPosition)));
  });

  test("thousands that join the running rank out of order run in order", () => {
    const below = seeded(3);
    const scheduler = new Scheduler(new Activations());
    const ran = [];
    const wakeLater = (i) => () => {
      ran.push(i);
      for (const step of [1, 2 + below(3000)]) operators[i + step]?.activate();
    };
    const operators = range(3000, (i) => scheduler.operator(wakeLater(i), { activate: i === 0 }));
    scheduler.step();
    expect(ran).toEqual(range(3000));
  });

  test("a low maxRank ends a circle sooner, and its error names that limit", () => {
    const scheduler = new Scheduler(new Activations(), { maxRank: 9 });
    const climber = scheduler.operator((self) => (self.rank++, self.activate()));
    const { cause } = thrownBy(() => scheduler.step());
    expect([climber.rank, cause.message]).toEqual([
      9,
      "operator [0]: rank must be an integer in [0, 9], got 10",
    ]);
  });

  test.each([
    ...[-1, 0.5, 2 ** 31, NaN, Infinity].map((maxRank) => [maxRank, RangeError]),
    ...["1", null].map((maxRank) => [maxRank, TypeError]),
  ])("the maxRank %o is refused, and leaves the queue free", (maxRank, kind) => {
    const queue = new Activations();
    const error = thrownBy(() => new Scheduler(queue, { maxRank }));
    expect(error).toBeInstanceOf(kind);
    expect(error.message).toMatch("Scheduler: maxRank must be an integer in [0, 2^31 - 1]");
    expect(() => new Scheduler(queue).operator(() => {}, { joinStep: 1 })).toThrow(
      "joinStep must be a boolean",
    );
  });
});
