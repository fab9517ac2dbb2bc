import { Scheduler } from "activation-queue/scheduler";
import { describe, expect, test, vi } from "vitest";
import { entries } from "../support/builds.ts";
import { isSettled } from "../support/host.ts";
import { fail, logged, thrownBy } from "../support/scheduler.ts";

const nothing = () => {};

describe.each(entries)("$name", ({ Activations }) => {
  test("with activate: false, an operator is idle until it is activated", () => {
    const { queue, scheduler } = logged(Activations);
    const operator = scheduler.operator(nothing, { activate: false });
    expect([queue.hasPending, scheduler.step()]).toEqual([false, 0]);
    operator.activate();
    expect(scheduler.step()).toBe(1);
  });

  test("onDispose is called once: children before their scope, and later ones first", () => {
    const { scheduler, log } = logged(Activations);
    const hook = (name) => ({ onDispose: () => (log.push(name), scheduler.dispose()) });
    const outer = scheduler.scope(hook("outer"));
    const first = outer.operator(nothing, hook("first"));
    const inner = outer.scope(hook("inner"));
    const nodes = [scheduler, outer, first, inner, outer.operator(nothing, hook("last"))];
    inner.operator(nothing, hook("deep"));
    expect(nodes.some(({ disposed }) => disposed)).toBe(false);
    scheduler.dispose();
    expect(nodes.every(({ disposed }) => disposed)).toBe(true);
    for (const node of nodes) node.dispose();
    expect(log).toEqual(["last", "deep", "inner", "first", "outer"]);
  });

  test("an operator's onDispose throws to onError, and a scope's out of dispose()", () => {
    const onError = vi.fn();
    const { scheduler } = logged(Activations, { onError });
    const operator = scheduler.operator(nothing, { onDispose: fail("operator") });
    scheduler.scope({ onDispose: fail("scope") });
    expect(thrownBy(() => scheduler.dispose())).toBe("scope");
    expect(onError.mock.calls.map(([error, from]) => [error, from === operator])).toEqual([
      ["operator", true],
    ]);
  });

  test("without onError, dispose() calls every hook and then throws what they threw", () => {
    const { scheduler } = logged(Activations);
    const onDispose = vi.fn();
    const scope = scheduler.scope({ onDispose });
    for (const error of ["a", "b"]) scope.operator(nothing, { onDispose: fail(error) });
    expect(thrownBy(() => scope.dispose()).errors).toEqual(["b", "a"]);
    expect(onDispose).toHaveBeenCalledOnce();
  });

  test("idle takes no steps, waits for all pending work, and does not wait for timers", async () => {
    const { scheduler, log, add } = logged(Activations, { now: () => 0 });
    add("twice", (self) => self.activateAfter(log.length < 2 ? 0 : 10));
    const idle = scheduler.idle();
    for (const runs of [0, 1]) {
      expect([await isSettled(idle), log.length]).toEqual([false, runs]);
      scheduler.step();
    }
    expect([await isSettled(idle), await isSettled(scheduler.idle())]).toEqual([true, true]);
  });

  test("idle, called by an operator, counts what the rest of the step activates", async () => {
    const { scheduler, add } = logged(Activations);
    let idle;
    const first = add("first", () => void (idle ??= scheduler.idle()));
    add("second", () => first.activate());
    scheduler.step();
    expect(await isSettled(idle)).toBe(false);
    scheduler.step();
    expect(await isSettled(idle)).toBe(true);
  });

  test.each([
    ["the scheduler is disposed", ({ scheduler }) => scheduler.dispose()],
    ["the queue is disposed", ({ queue }) => queue.dispose()],
    ["the only due timer is cancelled", ({ operator }) => operator.cancelTimers()],
    ["the queue cancels that timer", ({ queue }) => queue.cancelTimers([])],
    ["a handle cancels that timer", ({ queue }) => queue.activator([0]).cancelTimers()],
    ["that timer is put off", ({ operator }) => operator.debounce(100)],
    ["the queue puts that timer off", ({ queue }) => queue.debounce([0], 100)],
    ["the queue withdraws that timer", ({ queue }) => queue.debounce([0], Infinity)],
  ])("idle resolves when %s", async (_, end) => {
    let time = 0;
    const world = logged(Activations, { now: () => time });
    const operator = world.scheduler.operator(nothing, { activate: false });
    operator.debounce(1);
    time = 1;
    const idle = world.scheduler.idle();
    expect(await isSettled(idle)).toBe(false);
    end({ ...world, operator });
    expect(await isSettled(idle)).toBe(true);
  });

  test("idle rejects with what the clock throws", async () => {
    let now = () => 0;
    const { scheduler, add } = logged(Activations, { now: () => now() });
    add("breaker", (self) => (self.activateAfter(10), (now = fail("no time"))));
    const rejected = vi.fn();
    scheduler.idle().catch(rejected);
    scheduler.step();
    await isSettled(Promise.resolve());
    expect(rejected.mock.calls).toEqual([["no time"]]);
  });

  test("a disposed operator leaves alone the timers that others set on its path", () => {
    const { queue, add } = logged(Activations, { now: () => 0 });
    const operator = add("gone");
    operator.debounce(5);
    operator.dispose();
    queue.debounce(operator.path, 5);
    operator.cancelTimers();
    operator.debounce(Infinity);
    operator.dispose();
    expect(queue.stats().timers).toBe(1);
  });

  test("idle on a disposed scheduler does not disturb the queue's next one", async () => {
    const { queue, scheduler } = logged(Activations);
    scheduler.dispose();
    const successor = new Scheduler(queue);
    successor.operator(nothing);
    const idle = successor.idle();
    await scheduler.idle();
    queue.dispose();
    expect(await isSettled(idle)).toBe(true);
  });
});
