// Hooks that dispose and throw, waits that must end, and the mistakes that are easy to make.

import { getEventListeners } from "node:events";
import { Scheduler } from "activation-queue/scheduler";
import { afterEach, describe, expect, test, vi } from "vitest";
import { entries } from "../support/builds.ts";
import { isSettled, letMessagesLand } from "../support/host.ts";
import { range } from "../support/paths.ts";
import { drain } from "../support/queue.ts";
import { fail, logged, thrownBy } from "../support/scheduler.ts";
import { TRANSPORTS } from "../support/workers.ts";

const nothing = () => {};

afterEach(() => void vi.useRealTimers());

describe.each(entries)("$name", ({ Activations, SyncActivations, SyncActivator }) => {
  describe("idle() does not wait for work that has gone", () => {
    function onClock(Queue = Activations, options = {}) {
      const clock = { time: 0 };
      return { clock, ...logged(Queue, { now: () => clock.time, ...options }) };
    }

    test("with a scope whose timers got into a full queue ahead of their step", async () => {
      const { clock, queue, scheduler } = onClock(Activations, { maxBytes: 256 });
      const scope = scheduler.scope();
      range(60, () => scope.operator(nothing, { activate: false }).activateAfter(1));
      clock.time = 1;
      scheduler.step();
      expect(queue.stats().pending).toBeGreaterThan(0);
      const idle = scheduler.idle();
      scope.dispose();
      expect(await isSettled(idle)).toBe(true);
    });

    test("when the clock goes back behind a due timer", async () => {
      const { clock, queue, scheduler } = onClock();
      queue.activateAfter([0], 5);
      clock.time = 5;
      const idle = scheduler.idle();
      expect(await isSettled(idle)).toBe(false);
      clock.time = 0;
      expect([queue.pendingIn(), await isSettled(idle)]).toEqual([5, true]);
    });

    test.each(["step", "run"])("in a %s whose advance() threw after the swap", async (call) => {
      const { queue, scheduler } = onClock(
        class extends Activations {
          advance() {
            super.advance();
            throw new Error("late");
          }
        },
      );
      scheduler.operator(nothing, { activate: false });
      queue.activate([7]);
      const idle = scheduler.idle();
      await expect(async () => scheduler[call]()).rejects.toThrow("late");
      expect(await isSettled(idle)).toBe(true);
    });
  });

  test("an operator that the clock disposes gets no timer", () => {
    const { queue, add } = logged(Activations, { now: () => (operator.dispose(), 0) });
    const operator = add("a");
    operator.activateAfter(5);
    expect(queue.stats().timers).toBe(0);
  });

  test("a scheduler that is made inside the last one's advance() keeps its work", () => {
    let next;
    let runs = 0;
    const { queue, scheduler } = logged(
      class extends Activations {
        advance() {
          if (next === undefined) {
            scheduler.dispose();
            (next = new Scheduler(queue)).operator(() => runs++);
          }
          super.advance();
        }
      },
    );
    expect(() => scheduler.step()).toThrow("this queue has a scheduler");
    expect([next.step(), runs]).toEqual([1, 1]);
  });

  test("children come before their scope, even if a hook disposes a scope further out", () => {
    const { scheduler, log } = logged(Activations);
    const hook = (name, more) => ({ onDispose: () => (log.push(name), more?.()) });
    const window = scheduler.scope(hook("window"));
    const panel = window.scope(hook("panel"));
    panel.operator(nothing, hook("a"));
    panel.operator(
      nothing,
      hook("b", () => (window.dispose(), log.push(window.disposed))),
    );
    panel.dispose();
    expect(log).toEqual(["b", true, "a", "panel", "window"]);
  });

  test.each([
    ["one scheduler", 100_000, (queue, shared) => shared],
    ["a scheduler each", 10_000, () => new Scheduler(new Activations())],
  ])(
    "a chain of hooks through %s takes no stack, and leaves no timer",
    (_, count, schedulerFor) => {
      const { queue, scheduler } = logged(Activations, { now: () => 0 });
      let calls = 0;
      const scopes = range(count, (i) =>
        schedulerFor(queue, scheduler).scope({
          onDispose: () => (calls++, scopes[i + 1]?.dispose()),
        }),
      );
      for (let i = 0; i < count; i += 100) scopes[i].operator(nothing).activateAfter(5);
      scopes[0].dispose();
      expect([calls, queue.stats().timers]).toEqual([count, 0]);
    },
  );

  test("a hook's error goes to onError, though an earlier hook disposed the scheduler", () => {
    const errors = [];
    const { scheduler } = logged(Activations, { onError: (error) => errors.push(error) });
    scheduler.operator(nothing, { onDispose: fail("outside") });
    const scope = scheduler.scope();
    scope.operator(nothing, { onDispose: fail("inside") });
    scope.operator(nothing, { onDispose: () => scheduler.dispose() });
    scope.dispose();
    expect(errors).toEqual(["inside", "outside"]);
  });

  test("what a hook that waited its turn throws comes out of the first dispose()", () => {
    const { scheduler } = logged(Activations);
    const second = scheduler.scope({ onDispose: fail("second") });
    const first = scheduler.scope({ onDispose: () => (second.dispose(), fail("first")()) });
    expect(thrownBy(() => first.dispose()).errors).toEqual(["first", "second"]);
  });

  test("an async hook's rejection goes to onError, even once the scheduler is disposed", async () => {
    const onError = vi.fn();
    const { scheduler } = logged(Activations, { onError });
    const operator = scheduler.operator(nothing, { onDispose: async () => fail("late")() });
    scheduler.dispose();
    await letMessagesLand();
    expect(onError.mock.calls.map(([error, from]) => [error, from === operator])).toEqual([
      ["late", true],
    ]);
  });

  test.each([
    ["nothing", nothing, true],
    ["a handle", ({ other }) => other.activate(), false],
    ["a raw path", ({ queue, other }) => queue.activate(other.path), false],
    ["a due timer", ({ other, clock }) => (other.activateAfter(1), clock.time++), false],
    ["a later timer", ({ other }) => other.activateAfter(1), true],
    ["a thread", ({ sender }) => sender.activate(), false],
  ])(
    "when the only busy scope is disposed, idle waits only if %s has asked for a run",
    async (_, ask, isIdle) => {
      const clock = { time: 0 };
      const { queue, scheduler, add } = logged(Activations, { now: () => clock.time });
      const other = scheduler.operator(nothing, { activate: false });
      using inbox = new SyncActivations(queue);
      const scope = scheduler.scope();
      add("busy", undefined, scope);
      const idle = scheduler.idle();
      ask({ queue, other, clock, sender: new SyncActivator(inbox.share(other.path).handle) });
      scope.dispose();
      expect(await isSettled(idle)).toBe(isIdle);
      expect([scheduler.step(), await isSettled(idle)]).toEqual([isIdle ? 0 : 1, true]);
    },
  );

  test.each([0, 1])(
    "idle waits for the run that a hook asks for, %i hooks later",
    async (depth) => {
      let time = 0;
      const { scheduler } = logged(Activations, { now: () => time });
      const idleOne = (onDispose) => scheduler.operator(nothing, { activate: false, onDispose });
      const heir = idleOne();
      const middle = idleOne(() => heir.activate());
      const operator = idleOne(() => (depth ? middle.dispose() : heir.activate()));
      operator.activateAfter(1);
      time = 1;
      const idle = scheduler.idle();
      operator.dispose();
      expect([await isSettled(idle), scheduler.step(), await idle]).toEqual([false, 1, undefined]);
    },
  );

  test("idle with options says whether it gave up, and then holds nothing", async () => {
    vi.useFakeTimers();
    const { scheduler, add } = logged(Activations);
    expect(await scheduler.idle({ signal: AbortSignal.abort(), timeout: 0 })).toBe(true);
    add("pending");
    const [stopped, kept] = [new AbortController(), new AbortController()];
    const waits = [
      scheduler.idle({ signal: AbortSignal.abort() }),
      scheduler.idle({ signal: stopped.signal, timeout: 99 }),
      scheduler.idle({ signal: kept.signal, timeout: 10 }),
      scheduler.idle({ signal: kept.signal, timeout: 2 ** 31 + 5 }),
      scheduler.idle({}),
    ];
    stopped.abort();
    await vi.advanceTimersByTimeAsync(10);
    scheduler.step();
    expect(await Promise.all(waits)).toEqual([false, false, false, true, true]);
    const listeners = [stopped, kept].flatMap(({ signal }) => getEventListeners(signal, "abort"));
    expect([vi.getTimerCount(), listeners]).toEqual([0, []]);
  });

  test.each([
    ["is empty", nothing],
    ["loses its last operator at once", (add) => add("first", (self) => self.dispose())],
  ])("run on a scheduler that %s runs those added before the caller yields", async (_, prepare) => {
    const { scheduler, log, add } = logged(Activations);
    prepare(add);
    const done = scheduler.run();
    const late = add("late");
    await scheduler.idle();
    expect([log.at(-1), await isSettled(done)]).toEqual(["late", false]);
    late.dispose();
    await done;
    expect(await isSettled(scheduler.run())).toBe(true);
  });

  test.each([
    ["plain", function* () {}],
    ["async", async function* () {}],
    ["bound", function* (_bound) {}.bind(null, 1)],
  ])("a %s generator function counts as throwing, as an operator or a hook", (_, generator) => {
    const { scheduler } = logged(Activations);
    scheduler.operator(() => generator());
    const operator = scheduler.operator(generator, { onDispose: generator });
    const errors = [thrownBy(() => scheduler.step()).cause, thrownBy(() => operator.dispose())];
    for (const error of errors) {
      expect(error).toBeInstanceOf(TypeError);
      expect(error.message).toMatch(
        "is a generator function, so its body never runs: pass a plain",
      );
    }
  });

  test.each(["scope", "operator"])("a %s nested too deep is told so, with its scope", (call) => {
    const { scheduler } = logged(Activations);
    const deepest = range(255)
      .reduce((parent) => parent.scope(), scheduler)
      .scope({ name: "pit" });
    const error = thrownBy(() => (call === "scope" ? deepest.scope() : deepest.operator(nothing)));
    expect(error).toBeInstanceOf(RangeError);
    expect(error.message).toMatch(
      `${call}: path.length must be at most 256, got 257: scopes are nested 256 deep, so nothing fits in scope "pit" at [0, 0`,
    );
  });

  test("a signal in place of the options is refused, as are other bad options", () => {
    const { queue, scheduler } = logged(Activations);
    for (const [call, owner] of Object.entries({ park: queue, idle: scheduler })) {
      expect(() => owner[call](new AbortController().signal)).toThrow(
        new TypeError(`${call}: pass the signal as an option, { signal }`),
      );
      expect(() => owner[call](null)).toThrow(`${call}: options must be an object`);
      expect(() => owner[call]({ signal: 1 })).toThrow(`${call}: signal must be an AbortSignal`);
      expect(() => owner[call]({ timeout: NaN })).toThrow(`${call}: timeout must be a number`);
    }
  });

  describe.each(TRANSPORTS)("over %s", (transport) => {
    test("what share() returns, in place of its handle, is told what to write", () => {
      using inbox = new SyncActivations(new Activations(), { transport });
      const shared = inbox.share([1]);
      const advice = "got an object; share() returns { handle, transfer }, so pass its .handle";
      expect(() => inbox.revoke(shared)).toThrow(`that this inbox's share() returned, ${advice}`);
      expect(() => new SyncActivator(shared)).toThrow(advice);
    });

    test("an extension on a handle that has none is told how to share it", () => {
      using inbox = new SyncActivations(new Activations(), { transport });
      using sender = new SyncActivator(inbox.share([1]).handle);
      const message = "in [0, 0), got 3; this handle was shared without extensions: write share(";
      expect(() => sender.activateExtension(3)).toThrow(message);
      expect(() => sender.activateExtensions([3])).toThrow(message);
    });
  });

  test("extensions sent on a port before it hears of revoke still arrive", async () => {
    const queue = new Activations();
    const inbox = new SyncActivations(queue, { transport: "message-port" });
    const { handle } = inbox.share([1], { extensions: 50_000 });
    const sender = new SyncActivator(handle);
    sender.activateExtension(5);
    inbox.revoke(handle);
    inbox.close();
    expect([7, 49_999].map((segment) => sender.activateExtension(segment))).toEqual([true, true]);
    await letMessagesLand();
    expect(drain(queue).join(" ")).toBe("1,5 1,7 1,49999");
  });
});
