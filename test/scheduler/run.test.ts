import { getEventListeners } from "node:events";
import { setImmediate as turn } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { entries } from "../support/builds.ts";
import { isSettled } from "../support/host.ts";
import { logged } from "../support/scheduler.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

describe.each(entries)("$name", ({ Activations }) => {
  test.each([
    ["the signal aborts", ({ controller }) => controller.abort()],
    ["the queue is disposed", ({ queue }) => queue.dispose()],
    ["the last operator is disposed", ({ operator }) => operator.dispose()],
    ["the scheduler is disposed", ({ scheduler }) => scheduler.dispose()],
  ])("run resolves when %s, parked or busy", async (_, end) => {
    for (const busy of [false, true]) {
      const world = { ...logged(Activations), controller: new AbortController() };
      const { signal } = world.controller;
      world.operator = world.add("only", (self) => busy && self.activate());
      const running = world.scheduler.run({ signal });
      await turn();
      expect(await isSettled(running)).toBe(false);
      end(world);
      await running;
      expect(getEventListeners(signal, "abort")).toEqual([]);
    }
  });

  test("with an aborted signal, run runs nothing and drops nothing", async () => {
    const { scheduler, log, add, stepLog } = logged(Activations);
    add("waiting");
    await scheduler.run({ signal: AbortSignal.abort() });
    expect([log.length, stepLog()]).toEqual([0, "waiting"]);
  });

  test("waitWhenEmpty waits for new operators", async () => {
    const { scheduler, log, add } = logged(Activations);
    const running = scheduler.run({ waitWhenEmpty: true });
    for (const name of ["first", "second"]) {
      await new Promise((resolve) => add(name, (self) => resolve(self.dispose())));
      await turn();
    }
    expect([log, await isSettled(running)]).toEqual([["first", "second"], false]);
    scheduler.dispose();
    await running;
  });

  test("an operator that replaces the last one keeps run going, and parked", async () => {
    const { queue, scheduler, log, add } = logged(Activations);
    const old = add("old");
    const running = scheduler.run();
    await turn();
    const park = vi.spyOn(queue, "park");
    old.dispose();
    const replacement = add("new");
    await vi.waitFor(() => expect(park).toHaveBeenCalledOnce());
    expect([log, await isSettled(running)]).toEqual([["old", "new"], false]);
    replacement.dispose();
    await running;
  });

  test("run rejects with what a step throws, and may then be called again", async () => {
    const { scheduler, log, add } = logged(Activations);
    add("flaky", (self) => {
      self.activate();
      if (log.length === 1) throw new Error("once");
      self.dispose();
    });
    await expect(scheduler.run()).rejects.toThrow("once");
    await scheduler.run();
    expect(log).toHaveLength(2);
  });

  test("a second run, or a bad option, is refused and leaves the first running", async () => {
    const { scheduler, log, add } = logged(Activations);
    const operator = add("only", (self) => log.length === 2 && self.dispose());
    const running = scheduler.run();
    await expect(scheduler.run()).rejects.toThrow("already running; await that call");
    await expect(scheduler.run({ signal: 1 })).rejects.toThrow("signal must be an AbortSignal");
    await expect(scheduler.run(AbortSignal.abort())).rejects.toThrow("{ signal }");
    await expect(scheduler.run({ waitWhenEmpty: 1 })).rejects.toThrow("must be a boolean");
    operator.activate();
    await running;
    expect(log).toHaveLength(2);
  });

  test.each([
    ["parked", false],
    ["busy", true],
  ])("a run that is aborted while %s can be replaced in the same turn", async (_, busy) => {
    const { scheduler, log, add } = logged(Activations);
    const operator = add("only", (self) => busy && self.activate());
    const runs = [];
    for (let restart = 0; restart < 3; restart++) {
      const controller = new AbortController();
      runs.push(scheduler.run({ signal: controller.signal }));
      controller.abort();
    }
    const last = scheduler.run();
    await Promise.all(runs);
    await expect(scheduler.run()).rejects.toThrow("already running");
    log.length = 0;
    operator.activate();
    await vi.waitFor(() => expect(log.length).toBeGreaterThan(0));
    operator.dispose();
    await last;
  });

  test("a run that has lost its last operator can be replaced in the same turn", async () => {
    const { scheduler, log, add } = logged(Activations);
    const old = add("old");
    const first = scheduler.run();
    old.dispose();
    const second = scheduler.run({ waitWhenEmpty: true });
    add("new");
    await Promise.all([first, scheduler.idle()]);
    expect([log, await isSettled(second)]).toEqual([["old", "new"], false]);
    scheduler.dispose();
    await second;
  });

  test("once a run has ended, disposing operators does not abort its park again and again", async () => {
    const { scheduler, add } = logged(Activations);
    add("only", (self) => self.dispose());
    await scheduler.run();
    const abort = vi.spyOn(AbortController.prototype, "abort");
    for (let i = 0; i < 10; i++) add("later").dispose();
    expect(abort).not.toHaveBeenCalled();
  });

  test("it yields after 5 ms of steps, and not before", async () => {
    let time = 0;
    vi.spyOn(performance, "now").mockImplementation(() => time);
    const { scheduler, log, add } = logged(Activations);
    add("slow", (self) => (time++, self.activate()));
    const running = scheduler.run();
    await isSettled(running);
    expect(log).toHaveLength(5);
    scheduler.dispose();
    await running;
  });

  test.each([
    ["from a microtask", (self) => queueMicrotask(() => self.activate()), () => {}],
    [
      "under a frozen clock",
      (self) => self.activate(),
      () => vi.spyOn(performance, "now").mockReturnValue(0),
    ],
    [
      "without MessageChannel",
      (self) => self.activate(),
      () => vi.stubGlobal("MessageChannel", undefined),
    ],
    [
      "where MessageChannel throws",
      (self) => self.activate(),
      () =>
        vi.stubGlobal("MessageChannel", function () {
          throw new Error("not supported");
        }),
    ],
  ])("an operator that activates itself %s lets host timers run", async (_, body, prepare) => {
    prepare();
    const { scheduler, log, add } = logged(Activations);
    add("busy", body);
    const running = scheduler.run();
    await new Promise((resolve) => setTimeout(resolve, 1));
    // The timer ran while the operator was still busy.
    const runs = log.length;
    await vi.waitFor(() => expect(log.length).toBeGreaterThan(runs));
    scheduler.dispose();
    await running;
  });
});
