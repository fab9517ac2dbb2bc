// Faults that other schedulers and Wasm packages have had. Each test names the report.

import { ActivateOnDrop, Activations } from "activation-queue";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { afterEach, describe, expect, test, vi } from "vitest";
import { runCapped, wasmRunsCapped } from "./support/address-space.ts";
import { compiled, isSettled, scenario } from "./support/host.ts";
import { linearBytes } from "./support/linear-memory.ts";
import { range } from "./support/paths.ts";
import { active, extensions, onClock, step } from "./support/queue.ts";
import { logged, thrownBy } from "./support/scheduler.ts";
import { sized } from "./support/sizes.ts";
import { TRANSPORTS } from "./support/workers.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

describe.each(TRANSPORTS)("over %s", (transport) => {
  function connect(queue, path) {
    const inbox = new SyncActivations(queue, { transport });
    return { inbox, remote: new SyncActivator(inbox.share(path).handle) };
  }

  test("repeats never pile up: direct, by activateWithin or from a thread (timely-dataflow 470)", async () => {
    const { clock, queue } = onClock(Activations);
    const { remote } = connect(queue, [3]);
    for (; clock.time < sized(20_000, 200_000); clock.time++) {
      queue.activate([1]);
      queue.activateWithin([2], 10);
      remote.activate();
    }
    const { pending, timers, bytes } = queue.stats();
    expect([pending <= 4096, timers, bytes < 65_536]).toEqual([true, 1, true]);
    const delivered = step(queue);
    while (delivered.length < 3) {
      await queue.park();
      delivered.push(...step(queue));
    }
    expect(delivered).toEqual([[1], [2], [3]]);
  });

  test("an activation between the idle check and the wait still wakes (timely-dataflow 255, differential-dataflow 223)", async () => {
    const queue = new Activations();
    const { remote } = connect(queue, [1]);
    // A parked queue last reads its clock, and then sets a host timer: activate at either moment.
    queue.activateAfter([2], 3_600_000);
    for (const [owner, name] of [
      [performance, "now"],
      [globalThis, "setTimeout"],
    ]) {
      const real = owner[name];
      const spy = vi.spyOn(owner, name).mockImplementation((...args) => {
        spy.mockRestore();
        remote.activate();
        return real.apply(owner, args);
      });
      await queue.park();
      expect(step(queue)).toEqual([[1]]);
    }
  });

  test("an activation sent while the operator runs causes another run (libuv 29)", async () => {
    const { queue, scheduler, log, add } = logged(Activations);
    const operator = add("reader", (self) =>
      log.length < 50 ? remote.activate() : self.dispose(),
    );
    const { remote } = connect(queue, operator.path);
    await scheduler.run();
    expect(log).toHaveLength(50);
  });

  test.each(["inbox", "remote"])(
    "the %s may close first, without a throw (materialize 29241)",
    async (first) => {
      const sides = connect(new Activations(), [1]);
      sides[first].close();
      await vi.waitFor(() => expect(sides.remote.activate()).toBe(false));
      for (const side of [sides.inbox, sides.remote, sides.inbox]) side[Symbol.dispose]();
      expect(sides.remote.activate()).toBe(false);
    },
  );
});

test("idle means no host callbacks (timely-dataflow 461, bytewax 161)", async () => {
  expect(await scenario("scheduler", ["idle"])).toEqual([]);
});

test("one pending timer means one wake-up (timely-dataflow 461, bytewax 161)", async () => {
  vi.useFakeTimers();
  const hostCalls = [vi.spyOn(globalThis, "setTimeout"), vi.spyOn(globalThis, "MessageChannel")];
  const { scheduler, log, add } = logged(Activations);
  add("sleeper", (self) => (log.length === 1 ? self.activateAfter(60_000) : self.dispose()));
  const running = scheduler.run();
  await vi.advanceTimersByTimeAsync(60_000);
  await running;
  expect([log.length, ...hostCalls.map((spy) => spy.mock.calls.length)]).toEqual([2, 1, 0]);
});

test("dropping a token wakes its source, once (differential-dataflow 283)", () => {
  const { add, stepLog } = logged(Activations);
  const token = new ActivateOnDrop(null, add("source"));
  stepLog();
  const drop = (holder) => (holder.dispose(), stepLog());
  expect([token.clone(), token, token].map(drop)).toEqual(["", "source", ""]);
});

test("a busy operator starves neither its siblings nor host timers (materialize 22390)", async () => {
  const { scheduler, log, add } = logged(Activations);
  const [, sibling] = [
    add("busy", (self) => self.activate()),
    add("sibling", () => ++turns === 4 && scheduler.dispose()),
  ];
  let turns = 0;
  const interval = setInterval(() => sibling.activate(), 1);
  await scheduler.run();
  clearInterval(interval);
  expect(log.filter((name) => name === "sibling")).toHaveLength(4);
});

test("one throwing callback does not jam the rest (vuejs/core 3773)", () => {
  const { scheduler, log, add, stepLog } = logged(Activations);
  add("bad", () => expect.unreachable());
  const good = add("good");
  thrownBy(() => scheduler.flush());
  good.activate();
  expect([log.join(" "), stepLog()]).toEqual(["bad good", "good"]);
});

test("a cycle cannot overflow the stack, is named, and loses no work (TanStack/db 435, 1173)", () => {
  const { scheduler, log, add, stepLog } = logged(Activations);
  const ping = add("ping", () => pong.activate());
  const pong = add("pong", () => ping.activate());
  add("innocent");
  expect(() => scheduler.flush()).toThrow(
    'after 100000 steps. Still active: "ping" at [0], "pong" at [1]. ',
  );
  expect([log.length, stepLog()]).toEqual([200_001, "ping pong"]);
});

test("a delay above 2^31 - 1 ms neither fires early nor spins (TanStack/query 6287)", async () => {
  vi.useFakeTimers();
  const setTimeout = vi.spyOn(globalThis, "setTimeout");
  const queue = new Activations();
  queue.activateAfter([1], 2 ** 32);
  const parked = queue.park();
  expect(setTimeout.mock.calls[0][1]).toBe(2 ** 31 - 1);
  await vi.advanceTimersByTimeAsync(2 ** 32 - 1);
  expect(await isSettled(parked)).toBe(false);
  await vi.advanceTimersByTimeAsync(1);
  expect([await isSettled(parked), setTimeout.mock.calls.length]).toEqual([true, 3]);
});

test("when run ends, Node exits, though it yielded through a MessageChannel (react 20756)", async () => {
  expect(await scenario("scheduler", ["exit"])).toEqual({ timers: 1 });
});

test.each(["before", "after"])(
  "fake timers work, installed %s the import (react-testing-library 738)",
  async (when) => {
    expect(await scenario("platform", ["fakeTimers", when])).toEqual({
      delays: [3_600_000],
      delivered: [[1]],
    });
  },
);

test("after a clock jump, overdue paths run once (observablehq/feedback 458)", async () => {
  vi.useFakeTimers();
  let jump = 0;
  const { scheduler, log, add } = logged(Activations, { now: () => performance.now() + jump });
  add(
    "ticker",
    (self) => log.length === 1 && range(100, (i) => self.activateAfter(1000 * (i + 1))),
  );
  const running = scheduler.run();
  jump = 86_400_000;
  await vi.advanceTimersByTimeAsync(200_000);
  scheduler.dispose();
  await running;
  expect(log).toHaveLength(2);
});

describe("where Wasm cannot run, the queue still does (hash-wasm 3, undici 4708, node 56596)", () => {
  const fellBack = (reason) => ({
    backend: "js",
    distinct: 1000,
    seen: ["timer", "message"],
    reason: expect.stringMatching(reason),
  });

  test("compiling is refused, and is tried only once", async () => {
    expect(await scenario("platform", ["sort", "refused"])).toMatchObject({
      ...fellBack(/^refused$/),
      attempts: 1,
    });
  });

  test("the host is big-endian", async () => {
    expect(await scenario("platform", ["bigEndian"])).toEqual({
      backend: "js",
      reason: expect.stringContaining("big-endian"),
      delivered: [[0, 5]],
    });
  });

  test("there is no JIT", async () => {
    expect(await scenario("platform", ["sort"], ["--jitless"])).toMatchObject(
      fellBack("WebAssembly"),
    );
  });

  test.runIf(process.platform === "linux")("the address space is capped", () => {
    expect(JSON.parse(runCapped([compiled("platform"), "sort"]))).toMatchObject(
      wasmRunsCapped()
        ? { backend: "wasm", distinct: 1000, seen: ["timer", "message"] }
        : fellBack("RangeError.*memory"),
    );
  });

  test.each([
    ["wasm", []],
    ["pure", ["--jitless"]],
  ])("yielding and ports load no HTTP client, which needs Wasm (%s %j)", async (entry, flags) => {
    expect(await scenario("platform", ["loadedModules", entry], flags)).toEqual({
      seen: ["timer", "message"],
      http: [],
    });
  });
});

test("thousands of queues share one memory (undici 725)", async () => {
  expect(await scenario("memory", ["crowd", 20_000])).toMatchObject({ right: 20_000, memories: 1 });
});

test.runIf(process.arch === "x64")(
  "a CPU without Wasm SIMD still runs the kernel (undici 2934)",
  async () => {
    expect(await scenario("platform", ["sort"])).toMatchObject({ hasSimd: true });
    const flags = ["--no-enable-sse4-1", "--no-enable-ssse3"];
    expect(await scenario("platform", ["sort"], flags)).toMatchObject({
      hasSimd: false,
      backend: "wasm",
      distinct: 1000,
    });
  },
);

test("the shipped binary stays right across every growth of its memory (es-module-lexer 214)", () => {
  const [watcher, grower] = [new Activations(), new Activations({ growthFactor: Infinity })];
  const held = step(watcher, [[1, 2], range(40)]);
  const sizes = [linearBytes()];
  const count = sized(300_000, 1_000_000);
  for (let i = 0; i < count; i++) {
    grower.activate(i % 10 ? [i] : [i, ...range(9)]);
    if (linearBytes() === sizes.at(-1)) continue;
    sizes.push(linearBytes());
    expect([active(watcher), extensions(watcher, [1])]).toEqual([held, [2]]);
  }
  expect(sizes.length).toBeGreaterThan(3);
  grower.advance();
  expect(extensions(grower, []).join() === range(count).join()).toBe(true);
});
