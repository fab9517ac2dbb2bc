import { OperatorError, Scheduler } from "activation-queue/scheduler";
import { describe, expect, test, vi } from "vitest";
import { entries } from "../support/builds.ts";
import { range } from "../support/paths.ts";
import { fill } from "../support/queue.ts";
import { seeded } from "../support/random.ts";
import { fail, logged, thrownBy } from "../support/scheduler.ts";

describe.each(entries)("$name", ({ Activations, CapacityError }) => {
  test("paths follow creation order, nest, and are never reused", () => {
    const { scheduler, add } = logged(Activations);
    const orders = scheduler.scope({ name: "orders" });
    const first = add("first", undefined, orders);
    const inner = orders.scope();
    first.dispose();
    const nodes = [
      scheduler,
      orders,
      first,
      inner,
      add("deep", undefined, inner),
      add("next", undefined, orders),
    ];
    expect(nodes.map(({ path }) => path)).toEqual([[], [0], [0, 0], [0, 1], [0, 1, 0], [0, 2]]);
    expect([orders.name, first.name, inner.name]).toEqual(["orders", "first", undefined]);
  });

  test("a new operator runs once, at the next step, and receives itself", () => {
    const { scheduler } = logged(Activations);
    const callback = vi.fn();
    const operator = scheduler.operator(callback);
    operator.activate();
    expect(callback).not.toHaveBeenCalled();
    expect([scheduler.step(), scheduler.step()]).toEqual([1, 0]);
    expect(callback.mock.calls[0][0]).toBe(operator);
  });

  test("a step runs each active operator once, in path order, and no others", () => {
    const { queue, scheduler, add, stepLog } = logged(Activations);
    const scope = scheduler.scope();
    const [c, , a, b] = [
      add("c"),
      add("idle"),
      add("a", undefined, scope),
      add("b", undefined, scope),
    ];
    expect(stepLog()).toBe("a b c idle");
    for (const operator of [c, b, c, a]) operator.activate();
    queue.activate(b.path);
    expect(stepLog()).toBe("a b c");
  });

  test("a later operator joins the running step; an earlier one, or the same, waits for the next", () => {
    const { add, stepLog } = logged(Activations);
    let wake = [];
    const [a, b, c, d, e] = [
      add("a"),
      add("b", () => wake.splice(0).forEach((each) => each.activate())),
      add("c"),
      add("d"),
      add("e"),
    ];
    stepLog();
    wake = [e, c, a, b, c, d];
    b.activate();
    d.activateWithin(0);
    expect([stepLog(), stepLog(), stepLog()]).toEqual(["b c d e", "a b", ""]);
  });

  test("a chain of 10,000 takes one step, and no stack", () => {
    const { scheduler } = logged(Activations);
    const chain = range(10_000, (i) => scheduler.operator(() => chain[i + 1]?.activateAfter(0)));
    scheduler.flush();
    chain[0].activate();
    expect([scheduler.step(), scheduler.step()]).toEqual([10_000, 0]);
  });

  test("an operator created during a step waits for the next, even if it is activated", () => {
    const { add, stepLog } = logged(Activations);
    add("parent", () => add("child").activate());
    expect([stepLog(), stepLog(), stepLog()]).toEqual(["parent", "child", ""]);
  });

  test("random activations during steps follow those rules", () => {
    const below = seeded(7);
    const { scheduler } = logged(Activations);
    const scopes = range(5, () => scheduler.scope());
    let [now, next] = [new Set(), new Set(range(50))];
    const operators = range(50, (i) =>
      scopes[Math.floor(i / 10)].operator(() => {
        expect(i).toBe(Math.min(...now));
        now.delete(i);
        for (const target of range(below(3), () => below(50))) {
          operators[target].activate();
          (target > i ? now : next).add(target);
        }
      }),
    );
    for (let round = 0; round < 300; round++) {
      operators[round % 50].activate();
      [now, next] = [next.add(round % 50), new Set()];
      scheduler.step();
      expect(now.size).toBe(0);
    }
  });

  test("scopes, unknown paths and paths under an operator run nothing", () => {
    const { queue, scheduler, add, stepLog } = logged(Activations);
    add("only", undefined, scheduler.scope());
    stepLog();
    for (const path of [[], [0], [0, 0, 0], [0, 1], [9, 9]]) queue.activate(path);
    expect(stepLog()).toBe("");
  });

  test("disposal cancels timers, and nothing disposed runs again, even later in the same step", () => {
    const { queue, scheduler, add, stepLog } = logged(Activations, { now: () => 0 });
    add("killer", () => scope[Symbol.dispose]());
    const scope = scheduler.scope();
    const victims = [add("victim", undefined, scope), add("nested", undefined, scope.scope())];
    const survivor = add("survivor");
    for (const operator of [...victims, survivor]) operator.activateAfter(5);
    expect(stepLog()).toBe("killer survivor");
    for (const call of ["activate", "activateAfter", "activateWithin", "dispose"])
      victims[1][call](5);
    expect(queue.stats()).toMatchObject({ pending: 0, timers: 1 });
    queue.activate(victims[0].path);
    survivor.dispose();
    expect([stepLog(), queue.stats().timers]).toEqual(["", 0]);
  });

  test("onError gets each error and its operator, which can run again", () => {
    const onError = vi.fn();
    const { add, stepLog } = logged(Activations, { onError });
    const bad = add("bad", fail("oops"));
    add("good");
    expect(stepLog()).toBe("bad good");
    bad.activate();
    expect(stepLog()).toBe("bad");
    expect(onError.mock.calls.map(([error, operator]) => [error, operator === bad])).toEqual(
      range(2, () => ["oops", true]),
    );
  });

  test("without onError, the step finishes and then throws", () => {
    const { scheduler, log, add } = logged(Activations);
    const cause = new Error("oops");
    const [first] = [add("first", fail(cause)), add("second", fail(undefined)), add("good")];
    const both = thrownBy(() => scheduler.step());
    expect([both instanceof AggregateError, both.errors.map(({ path }) => path), log]).toEqual([
      true,
      [[0], [1]],
      ["first", "second", "good"],
    ]);
    first.activate();
    const one = thrownBy(() => scheduler.step());
    expect(one).toBeInstanceOf(OperatorError);
    expect(one).toMatchObject({ path: [0], cause, message: 'operator "first" at [0] threw: oops' });
  });

  test("an onError that throws costs no operator its turn", () => {
    const { scheduler, log, add } = logged(Activations, { onError: fail("from the handler") });
    add("bad", fail("oops"));
    add("good");
    expect([thrownBy(() => scheduler.step()), log]).toEqual(["from the handler", ["bad", "good"]]);
  });

  test.each(["step", "flush"])("%s from inside an operator throws, and loses no work", (call) => {
    const { scheduler, log, add, stepLog } = logged(Activations);
    const early = add("early");
    add("nested", () => (early.activate(), scheduler[call]()));
    add("late");
    expect(thrownBy(() => scheduler.step()).cause.message).toMatch(
      `${call}: called from inside an operator; activate`,
    );
    expect([log.join(" "), stepLog()]).toEqual(["early nested late", "early"]);
  });

  test("an async operator counts as throwing a TypeError that says what to do", () => {
    const { scheduler, add } = logged(Activations);
    add("async", () => Promise.reject(new Error("unseen")));
    const { cause } = thrownBy(() => scheduler.step());
    expect(cause).toBeInstanceOf(TypeError);
    expect(cause.message).toMatch("start the work, and activate the operator when it settles");
  });

  test("flush steps until nothing is pending, within exactly maxSteps, and ignores future timers", () => {
    const { scheduler, log, add } = logged(Activations, { now: () => 0 });
    add("count", (self) => self.activateAfter(log.length < 5 ? 0 : 10));
    scheduler.flush({ maxSteps: 5 });
    expect(log).toHaveLength(5);
  });

  test("a runaway error names ten operators at most, however they are activated", () => {
    const { queue, scheduler, add } = logged(Activations);
    range(12, (i) => add(`raw${i}`, (self) => queue.activate(self.path)));
    expect(() => scheduler.flush({ maxSteps: 3 })).toThrow(
      /after 3 steps.*"raw0" at \[0\].*"raw9" at \[9\], and 2 more/,
    );
  });

  test("a runaway error names the operator that does the activating first", () => {
    const { scheduler, add } = logged(Activations);
    const victims = range(12, (i) => add(`victim${i}`));
    add("culprit", (self) => [...victims, self].forEach((each) => each.activate()));
    expect(() => scheduler.flush({ maxSteps: 3 })).toThrow(
      'Still active: "culprit" at [12], "victim0"',
    );
  });

  test("an operator that a full queue refuses is not added", async () => {
    const { queue, scheduler, add } = logged(Activations, { maxBytes: 512 });
    fill(queue, (i) => [9, i]);
    expect(() => add("refused")).toThrow(CapacityError);
    await scheduler.run();
    expect(scheduler.step()).toBe(0);
  });

  test("misuse gets an error that says what to do", () => {
    const { queue, scheduler } = logged(Activations);
    const scope = scheduler.scope({ name: "old" });
    const inner = scope.scope();
    scope.dispose();
    expect(() => scope.operator(() => {})).toThrow(
      'operator: scope "old" at [0] is disposed; create it in a live scope',
    );
    expect(() => inner.scope()).toThrow("is disposed");
    expect(() => scheduler.operator("run")).toThrow("operator: run must be a function");
    expect(() => scheduler.scope({ name: 1 })).toThrow("scope: name must be a string");
    expect(() => scheduler.flush({ maxSteps: 0 })).toThrow(RangeError);
    expect(() => range(257).reduce((parent) => parent.scope(), scheduler)).toThrow("at most 256");
    expect(() => new Scheduler({})).toThrow("Scheduler: queue must be an Activations");
    expect(() => new Scheduler(new Activations(), { onError: 1 })).toThrow(
      "onError must be a function",
    );
    expect(() => new Scheduler(queue)).toThrow("already has a scheduler");
  });

  test("a disposed scheduler leaves its queue to the next", () => {
    const { queue, scheduler } = logged(Activations);
    scheduler[Symbol.dispose]();
    const successor = new Scheduler(queue);
    successor.operator(() => {});
    scheduler.flush();
    expect([scheduler.step(), successor.step()]).toEqual([0, 1]);
  });
});
