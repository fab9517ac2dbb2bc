import { setImmediate as turn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { Activations, CapacityError } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { describe, expect, test } from "vitest";
import { GAP_MS, Keyed, Monitor, SILENCE_MS } from "../../examples/patterns/keyed.ts";
import { node } from "../support/host.ts";
import { range } from "../support/paths.ts";
import { seeded } from "../support/random.ts";
import { TRANSPORTS } from "../support/workers.ts";

/** A scheduler on a clock that is moved by hand. `step(ms)` returns what was logged during it. */
function rig() {
  const [clock, log, errors] = [{ time: 0 }, [], []];
  const now = () => clock.time;
  const queue = new Activations({ now });
  const onError = (error, { name }) => errors.push([name, error]);
  const scheduler = new Scheduler(queue, { onError });
  const addKeyed = (visit, options, keys = new Activations({ now })) =>
    new Keyed(scheduler, keys, (key) => (log.push(key), visit?.(key)), { rank: 1, ...options });
  const step = (ms = 0) => {
    clock.time += ms;
    scheduler.step();
    return log.splice(0);
  };
  const addMonitor = () => {
    const reports = {
      silent: (device) => log.push(`${device} silent`),
      closed: (device, { readings, closesAt }) => log.push([closesAt, device, readings]),
    };
    return new Monitor(scheduler, reports, now);
  };
  return { now, queue, scheduler, log, errors, addKeyed, addMonitor, step };
}

const ascending = (a, b) => a - b;

describe("Keyed", () => {
  test("a key that throws is reported by name, and costs no other key its turn", () => {
    const { errors, addKeyed, step } = rig();
    const cause = new Error("a bad row");
    const visit = (key) => {
      if (key % 2 === 0) throw cause;
    };
    const rows = addKeyed(visit, { name: "rows" });
    rows.activateEach([3, 2, 1]);
    for (const key of [4, 5, 6]) rows.debounce(key, 10);
    expect([step(), step(10)]).toEqual([
      [1, 2, 3],
      [4, 5, 6],
    ]);
    expect(errors).toMatchObject([
      ["rows", { message: "key 2 threw", cause }],
      ["rows", { errors: [{ message: "key 4 threw" }, { message: "key 6 threw" }] }],
    ]);
  });

  test("an operator of a higher rank sees the keys' work done, in the same step", () => {
    const { scheduler, log, addKeyed, step } = rig();
    let total = 0;
    const report = scheduler.operator(() => log.push(`total ${total}`), {
      rank: 2,
      activate: false,
    });
    const rows = addKeyed((key) => ((total += key), report.activate()));
    rows.debounce(100, 5);
    scheduler.operator(() => rows.activateEach(Uint32Array.of(20, 3, 20)));
    expect(step(5)).toEqual([3, 20, 100, "total 123"]);
  });

  test("a second turn in one step sees only the keys that are new", () => {
    const { scheduler, addKeyed, step } = rig();
    const rows = addKeyed();
    rows.activate(1);
    const later = () => {
      rows.operator.rank = 3;
      rows.activate(2);
    };
    scheduler.operator(later, { rank: 2 });
    expect([step(), step()]).toEqual([[1, 2], []]);
  });

  test("keys that a full queue took or held back are all visited", () => {
    const { now, queue, addKeyed, step } = rig();
    const rows = addKeyed(undefined, {}, new Activations({ now, maxBytes: 4096 }));
    const visitAll = () => (queue.hasPending ? [...step(), ...visitAll()] : []);
    expect(() => rows.activateEach(range(1000))).toThrow(CapacityError);
    visitAll();
    expect(rows.keys.hasPending).toBe(false);

    for (const key of range(1000)) rows.debounce(key, 1);
    const first = step(1);
    expect(first.length).toBeLessThan(1000);
    expect([...first, ...visitAll()].sort(ascending)).toEqual(range(1000));
  });

  test("a key's timer fires on time after the clock was set back", () => {
    const { queue, addKeyed, step } = rig();
    const rows = addKeyed();
    rows.debounce(1, 10);
    step(-3_600_000);
    rows.debounce(2, 50);
    expect(queue.stats().timers).toBe(1);
    expect([step(49), step(1), step(3_600_000 - 41), step(1)]).toEqual([[], [2], [], [1]]);
  });

  test("disposal frees the inner queue, even from a visit, and no later key is visited", () => {
    const { queue, scheduler, errors, addKeyed, step } = rig();
    const rows = addKeyed((key) => key === 2 && scheduler.dispose());
    rows.activateEach([1, 2, 3]);
    rows.debounce(4, 10);
    expect(step()).toEqual([1, 2]);
    rows.activate(5);
    rows.debounce(6, 10);
    expect(rows.keys.stats()).toMatchObject({ bytes: 0, timers: 0 });
    expect([rows.keys.disposed, queue.pendingIn(), errors]).toEqual([true, undefined, []]);
  });

  test.each(TRANSPORTS)("a worker wakes keys over %s while run() is parked", async (transport) => {
    const scheduler = new Scheduler(new Activations());
    let visited;
    const rows = new Keyed(scheduler, new Activations(), (key) => visited(key));
    const { handle, transfer } = rows.openInbox({ transport }).share([], { extensions: 100 });
    const worker = new Worker(new URL("keyed-sender.js", import.meta.url), {
      workerData: handle,
      transferList: transfer,
    });
    const running = scheduler.run();
    for (const key of [7, 99, 7, 0]) {
      await scheduler.idle();
      await turn();
      worker.postMessage(key);
      expect(await new Promise((resolve) => (visited = resolve))).toBe(key);
    }
    rows.operator.dispose();
    await running;
    await worker.terminate();
  });

  test("with an inbox open, a turn that throws parks again, and only once", async () => {
    const { queue, errors, addKeyed, step } = rig();
    const keys = new Activations();
    const park = keys.park.bind(keys);
    let parks = 0;
    keys.park = () => (parks++, park());
    const rows = addKeyed(() => JSON.parse("?"), {}, keys);
    rows.openInbox();
    for (const key of range(3)) {
      // As an inbox does, this goes round the class.
      keys.activate([key]);
      await turn();
      expect(step()).toEqual([key]);
      rows.operator.activate();
      expect(step()).toEqual([]);
    }
    await turn();
    expect([parks, errors.length, queue.hasPending]).toEqual([4, 3, false]);
    rows.operator.dispose();
  });

  // Calls come from outside a step, and from before, within and after the keys' turn.
  test.each(range(12))("random calls visit what a plain table does, with seed %i", (seed) => {
    const below = seeded(seed);
    const ownClock = seed % 2 === 1;
    const { now, queue, scheduler, errors, addKeyed, step } = rig();
    let watermark = 0;
    const keyTime = ownClock ? () => watermark : now;
    const table = range(8, () => ({ woken: false, within: Infinity, debounce: Infinity }));

    const callAtRandom = () => {
      const [key, ms] = [below(8), [-1, 0, 1, 3, 10, 40, Infinity][below(7)]];
      const row = table[key];
      const deadline = ms > 0 ? keyTime() + ms : Infinity;
      const call = ["activate", "activateWithin", "debounce"][below(3)];
      rows[call](key, ms);
      if (call === "activate" || ms <= 0) row.woken = true;
      if (call === "activateWithin") row.within = Math.min(row.within, deadline);
      if (call === "debounce") row.debounce = deadline;
    };
    const takeDue = () =>
      range(8).filter((key) => {
        const due = ["within", "debounce"].filter((kind) => table[key][kind] <= keyTime());
        const isDue = table[key].woken || due.length > 0;
        for (const kind of due) table[key][kind] = Infinity;
        table[key].woken = false;
        return isDue;
      });

    let expected;
    const sometimes = () => below(4) === 0 && callAtRandom();
    const visit = () => ((expected ??= takeDue()), sometimes());
    const rows = addKeyed(visit, { ownClock }, new Activations({ now: keyTime }));
    const source = scheduler.operator(callAtRandom, { activate: false });
    const sink = scheduler.operator(() => visit(), { rank: 2, activate: false });

    let visits = 0;
    for (let round = 0; round < 1000; round++) {
      sometimes();
      for (const operator of [source, sink]) if (below(6) === 0) operator.activate();
      if (ownClock && below(4) === 0) {
        watermark += below(12);
        rows.operator.activate();
      }
      expected = undefined;
      const visited = step(below(5));
      expect(visited).toEqual(expected ?? takeDue());
      visits += visited.length;
      if (ownClock) expect(queue.stats().timers).toBe(0);
    }
    expect(errors).toEqual([]);
    expect(visits).toBeGreaterThan(200);
  });
});

describe("Monitor", () => {
  test("a device that is heard from earlier in the same step raises no alarm", () => {
    const { scheduler, addMonitor, step } = rig();
    const monitor = addMonitor();
    for (const device of [1, 2]) monitor.hear(device, 0);
    expect(step(SILENCE_MS - 1)).toEqual([]);
    scheduler.operator(() => monitor.hear(1, 0));
    expect([step(1), step(SILENCE_MS - 1), step(1)]).toEqual([["2 silent"], [], ["1 silent"]]);
  });

  test("at the end of input, the open windows close in order of time, and nothing is left", () => {
    const { queue, scheduler, log, addMonitor } = rig();
    const monitor = addMonitor();
    [30, 10, 20].forEach((time, device) => monitor.hear(device, time));
    monitor.end();
    scheduler.flush();
    expect(log).toEqual([
      [GAP_MS + 10, 1, 1],
      [GAP_MS + 20, 2, 1],
      [GAP_MS + 30, 0, 1],
    ]);
    expect([scheduler.disposed, queue.pendingIn()]).toEqual([true, undefined]);
  });

  test.each(range(6))(
    "alarms and windows agree with a scan of all devices, with seed %i",
    (seed) => {
      const below = seeded(seed);
      const { now, scheduler, log, errors, addMonitor, step } = rig();
      const monitor = addMonitor();
      const devices = range(10, () => ({ time: 0, alarmAt: Infinity, open: [] }));
      const expected = [];
      let watermark = 0;
      const closeBy = (time, id) => {
        const { open } = devices[id];
        const closesAt = open.at(-1) + GAP_MS;
        if (open.length > 0 && closesAt <= time)
          expected.push([closesAt, id, open.splice(0).length]);
      };

      const source = scheduler.operator(() => {
        for (const id of range(below(5), () => below(10))) {
          // Some readings are behind the watermark, and some far ahead of it.
          const device = devices[id];
          device.time = Math.max(device.time + below(600), watermark + (below(9) - 4) * 400);
          monitor.hear(id, device.time);
          closeBy(device.time, id);
          device.open.push(device.time);
          device.alarmAt = now() + SILENCE_MS;
        }
        if (below(2)) monitor.setWatermark((watermark += below(5) * 250));
      });

      const seen = [];
      for (let round = 0; round < 500; round++) {
        if (below(3)) source.activate();
        const reported = step(below(20));
        devices.forEach((device, id) => {
          if (device.alarmAt > now()) return;
          device.alarmAt = Infinity;
          expected.push(`${id} silent`);
        });
        for (const id of range(10)) closeBy(watermark, id);
        expect(reported).toEqual(expected.splice(0));
        seen.push(...reported);
      }
      monitor.end();
      scheduler.flush();
      for (const id of range(10)) closeBy(Infinity, id);
      expect([log, errors]).toEqual([expected.sort(([a], [b]) => a - b), []]);
      const windows = seen.filter(Array.isArray).length;
      expect(Math.min(windows, seen.length - windows)).toBeGreaterThan(100);
    },
  );
});

test("the program raises an alarm on the real clock, closes every window, and exits", async () => {
  const lines = (await node("examples/run-pattern.ts", "keyed")).stdout.trim().split("\n");
  // On a host that stalls, other devices are silent too.
  expect(lines).toContain("device 2 is silent");
  expect(lines.filter((line) => !line.endsWith("silent"))).toEqual([
    "device 2: a window of 2 closed at 1400",
    "device 3: a window of 7 closed at 3400",
    "device 1: a window of 8 closed at 3800",
  ]);
});
