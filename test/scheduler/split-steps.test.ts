import { setImmediate as turn } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { entries } from "../support/builds.ts";
import { isSettled } from "../support/host.ts";
import { range } from "../support/paths.ts";
import { fail, logged } from "../support/scheduler.ts";

afterEach(() => vi.restoreAllMocks());

describe.each(entries)("$name", ({ Activations }) => {
  /** Starts `run` on a step of operators that take 1 ms each. It first yields after five. */
  function start(count, { splitSteps = true, first } = {}) {
    let time = 0;
    vi.spyOn(performance, "now").mockImplementation(() => time);
    const world = logged(Activations);
    const operators = range(count, (i) => world.add(`${i}`, () => (time++, i === 0 && first?.())));
    const controller = new AbortController();
    const running = world.scheduler.run({ splitSteps, signal: controller.signal });
    return { ...world, operators, running, abort: () => controller.abort() };
  }

  test("with splitSteps, host timers fire in the midst of a long step", async () => {
    const { scheduler, log, running } = start(400);
    expect([log.length, scheduler.current]).toEqual([5, undefined]);
    const atTimer = await new Promise((resolve) => {
      setTimeout(() => resolve(log.length));
      // The timer is then due at the host's first turn, however fast the machine is.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
    });
    expect(atTimer).toBeLessThan(400);
    await scheduler.idle();
    expect(log).toEqual(range(400, String));
    scheduler.dispose();
    await running;
  });

  test("without splitSteps, a step stays atomic", async () => {
    const { log, running, abort } = start(400, { splitSteps: false });
    expect(log).toHaveLength(400);
    abort();
    await running;
  });

  test.each(["step", "flush"])(
    "%s ends the interrupted step first, and what the host activated waits for the next",
    async (call) => {
      const { scheduler, log, add, operators, running, abort } = start(7);
      for (const index of [6, 0]) operators[index].activate();
      add("new");
      scheduler[call]();
      expect(log.slice(5)).toEqual(["5", "6", "0", "6", "new"]);
      abort();
      await running;
    },
  );

  test("an aborted run leaves the rest of its step waiting, and rejects with its errors", async () => {
    const { scheduler, running, abort, stepLog } = start(7, { first: fail("oops") });
    abort();
    await expect(running).rejects.toThrow("oops");
    expect([await isSettled(scheduler.idle()), stepLog()]).toEqual([false, "5 6"]);
  });

  test("an error is reported even if the host disposes the rest of its step", async () => {
    const { operators, running } = start(6, { first: fail("oops") });
    const rejected = vi.fn();
    running.catch(rejected);
    operators[5].dispose();
    await vi.waitFor(() => expect(rejected).toHaveBeenCalledOnce());
  });

  test("a run that takes over in mid-step ends that step, and takes its errors", async () => {
    const { scheduler, log, running, abort } = start(40, { first: fail("oops") });
    abort();
    const second = scheduler.run({ splitSteps: true }).catch((error) => error.cause);
    await expect(running).resolves.toBeUndefined();
    expect([await second, log]).toEqual(["oops", range(40, String)]);
  });

  test.each([
    ["many steps", 1, false],
    ["one split step", 3500, true],
  ])(
    "under a frozen clock, the host gets a turn every 1,000 runs of %s",
    async (_, count, splitSteps) => {
      vi.spyOn(performance, "now").mockReturnValue(0);
      const { scheduler, log, add } = logged(Activations);
      const atYields = [];
      const { postMessage } = MessagePort.prototype;
      vi.spyOn(MessagePort.prototype, "postMessage").mockImplementation(function (...args) {
        if (args[0] === 0) atYields.push(log.length);
        postMessage.apply(this, args);
      });
      range(count, () => add("busy", (self) => self.activate()));
      const running = scheduler.run({ splitSteps });
      while (atYields.length < 3) await turn();
      scheduler.dispose();
      await running;
      expect(atYields.slice(0, 3)).toEqual([1000, 2000, 3000]);
    },
  );
});
