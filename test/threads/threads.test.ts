import { once } from "node:events";
import { setImmediate as turn } from "node:timers/promises";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { afterEach, describe, expect, test, vi } from "vitest";
import { entries } from "../support/builds.ts";
import { isSettled, scenario } from "../support/host.ts";
import { range } from "../support/paths.ts";
import { drain, step } from "../support/queue.ts";
import { sized } from "../support/sizes.ts";
import { TRANSPORTS, newCounters, startSender } from "../support/workers.ts";

const [{ Activations, CapacityError }] = entries;

const ROUND_TRIPS = sized(500, 20_000);
const ROUND_TRIPS_EACH = sized(50, 500);
/** A message for each would take over 200 MB, even at the smaller size. */
const FLOOD = sized(1_000_000, 10_000_000);
/** A handle that is kept takes hundreds of bytes, so even the smaller numbers would pass 1 MiB. */
const HANDLES = sized(5000, 100_000);
const PATHS = sized(6000, 60_000);

function open(transport, queue = new Activations()) {
  const inbox = new SyncActivations(queue, { transport });
  return { queue, inbox, local: (path) => new SyncActivator(inbox.share(path).handle) };
}

/** Runs one operator for each of `senders` workers, until each has seen its worker's last value. */
async function converse({ queue, inbox }, senders, job) {
  const scheduler = new Scheduler(queue);
  const all = range(senders, newCounters);
  const exits = all.map((counters) => {
    const operator = scheduler.operator((self) => {
      const value = counters[0];
      Atomics.store(counters, 1, value);
      if (value === job.count) self.dispose();
    });
    return once(startSender(inbox, operator.path, { ...job, counters }), "exit");
  });
  await scheduler.run();
  inbox.close();
  return { sent: all.map(([sent]) => sent), exits: (await Promise.all(exits)).flat() };
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

describe.each(TRANSPORTS)("%s", (transport) => {
  test(`no wake-up is lost in ${ROUND_TRIPS} lock-step round trips`, async () => {
    expect(await converse(open(transport), 1, { job: "lockStep", count: ROUND_TRIPS })).toEqual({
      sent: [ROUND_TRIPS],
      exits: [0],
    });
  });

  test.each(entries)(
    "none is lost with four senders at once, on the $name queue",
    async (entry) => {
      const { sent } = await converse(open(transport, new entry.Activations()), 4, {
        job: "lockStep",
        count: ROUND_TRIPS_EACH,
      });
      expect(sent).toEqual(range(4, () => ROUND_TRIPS_EACH));
    },
  );

  test("a worker that just runs out of work is still heard to the last", async () => {
    expect(await converse(open(transport), 2, { job: "leave", count: 100_000 })).toMatchObject({
      exits: [0, 0],
    });
  });

  test(`${FLOOD} activations at a blocked owner add under 16 MiB, and are delivered`, async () => {
    const { growth, delivered } = await scenario("threads", ["flood", transport, FLOOD]);
    expect(delivered).toEqual([[4, 2]]);
    expect(growth).toBeLessThan(16 * 2 ** 20);
  });

  test(`sharing and closing ${HANDLES} handles leaves memory flat, with no advance`, async () => {
    const { growth, delivered } = await scenario("threads", ["handles", transport, HANDLES]);
    expect(delivered).toBe(10);
    expect(growth).toBeLessThan(2 ** 20);
  });

  test("an inbox forgets the paths of handles that are closed or revoked", async () => {
    const { growth, delivered } = await scenario("threads", ["paths", transport, PATHS]);
    expect(delivered).toBe(PATHS / 2);
    expect(growth).toBeLessThan(2 ** 20);
  });

  test("an open inbox keeps Node alive while its queue is parked, and only then", async () => {
    expect(await scenario("threads", ["alive", transport])).toEqual([[1]]);
  });

  test("an activation that follows a delivery gets its own", async () => {
    const { queue, local } = open(transport);
    const activator = local([1]);
    for (let round = 0; round < 5; round++) {
      expect(activator.activate()).toBe(true);
      await queue.park();
      expect(step(queue)).toEqual([[1]]);
    }
  });

  test.each(["close", Symbol.dispose])("an inbox's %s first takes in what has arrived", (close) => {
    const { queue, inbox, local } = open(transport);
    local([1]).activate();
    local([2]);
    inbox[close]();
    inbox[close]();
    expect([queue.hasPending, step(queue), step(queue)]).toEqual([true, [[1]], []]);
    expect(() => inbox.share([3])).toThrow("this inbox is closed");
  });

  test.each(["inbox", "queue"])(
    "a worker learns that the %s has closed, and ends",
    async (side) => {
      const { queue, inbox } = open(transport);
      const worker = startSender(inbox, [1], { job: "untilRefused" });
      await once(worker, "message");
      if (side === "inbox") inbox.close();
      else queue.dispose();
      expect(await once(worker, "exit")).toEqual([0]);
    },
  );

  test("a terminated worker harms neither the owner nor other senders", async () => {
    const { queue, inbox, local } = open(transport);
    const worker = startSender(inbox, [1], { job: "untilRefused" });
    await once(worker, "message");
    await worker.terminate();
    local([2]).activate();
    inbox.close();
    expect(step(queue)).toEqual([[1], [2]]);
  });

  test("a handle that closes without activating wakes nobody, and the next one still does", async () => {
    const { queue, local } = open(transport);
    const parked = queue.park();
    local([1]).close();
    for (let i = 0; i < 5; i++) await turn();
    expect(await isSettled(parked)).toBe(false);
    local([2]).activate();
    await parked;
    expect(step(queue)).toEqual([[2]]);
  });

  test("an inbox opened on a queue that is already parked wakes it", async () => {
    const queue = new Activations();
    const parked = queue.park();
    open(transport, queue).local([1]).activate();
    await parked;
    expect(step(queue)).toEqual([[1]]);
  });

  test("timers and inboxes that each fill the queue take turns", async () => {
    let time = 0;
    const queue = new Activations({ maxBytes: 256, now: () => time });
    const [busy, quiet] = range(2, () => open(transport, queue));
    const flood = range(100, (i) => busy.local([1, i]));
    quiet.local([2]).activate();
    const seen = new Set();
    for (let round = 0; round < 20; round++) {
      flood.forEach((activator, i) => (activator.activate(), queue.activateWithin([0, i], 1)));
      time++;
      await turn();
      for (const [source] of step(queue)) seen.add(source);
    }
    expect(seen).toEqual(new Set([0, 1, 2]));
  });

  test("a handle that has been closed refuses, even through a new SyncActivator", () => {
    const { handle } = open(transport).inbox.share([1]);
    new SyncActivator(handle).close();
    expect(new SyncActivator(handle).activate()).toBe(false);
  });

  test("arrivals that do not fit wait for a later advance, even past close", () => {
    const { queue, inbox, local } = open(transport, new Activations({ maxBytes: 256 }));
    expect(() => inbox.share(range(200))).toThrow(CapacityError);
    for (let i = 0; i < 100; i++) local([i]).activate();
    inbox.close();
    expect(drain(queue)).toEqual(range(100, (i) => [i]));
  });

  test("the handles of one path have one place in a backlog, whenever they were shared", () => {
    const { queue, inbox } = open(transport, new Activations({ maxBytes: 256 }));
    for (let round = 0; round < 3; round++) {
      for (let i = 0; i < 100; i++) {
        const { handle } = inbox.share([i]);
        new SyncActivator(handle).activate();
        inbox.revoke(handle);
        inbox.revoke(inbox.share([round, i]).handle);
      }
    }
    expect(drain(queue)).toEqual(range(100, (i) => [i]));
  });
});

describe("shared memory", () => {
  test("advance sees a flag with no turn of the event loop, on any page", () => {
    const { queue, local } = open("shared-memory");
    const activators = range(34_000, (i) => local([i]));
    const chosen = [0, 31, 32, 1023, 1024, 31 * 1024, 32 * 1024 - 1, 32 * 1024, 33_999];
    for (const i of chosen) activators[i].activate();
    expect([queue.emptyFor(), step(queue).flat(), step(queue)]).toEqual([0, chosen, []]);
  });

  test("an advance reads no more shared words with 10,000 idle handles than with one", () => {
    const spies = ["load", "exchange", "and"].map((name) => vi.spyOn(Atomics, name));
    const [few, many] = [1, 10_000].map((handles) => {
      const { queue, local } = open("shared-memory");
      range(handles, (i) => local([i]))[0].activate();
      vi.clearAllMocks();
      range(3, () => queue.advance());
      return spies.map((spy) => spy.mock.calls.length);
    });
    expect(many).toEqual(few);
  });

  test("a closed handle cannot activate the path that takes its slot", () => {
    const { queue, inbox, local } = open("shared-memory");
    const { handle } = inbox.share([1]);
    new SyncActivator(handle).close();
    const heir = local([2]);
    const stale = new SyncActivator(handle);
    stale.close();
    expect([stale.activate(), step(queue), heir.activate(), step(queue)]).toEqual([
      false,
      [],
      true,
      [[2]],
    ]);
  });

  test.each([1, 2, 3, 4])(
    "a sender stopped before its write number %i strands no other on its handle",
    async (stop) => {
      const { queue, inbox } = open("shared-memory");
      const { handle } = inbox.share([1]);
      const first = queue.park();
      const survivor = new SyncActivator(handle);
      survivor.activate();
      await first;
      step(queue);
      const parked = queue.park();
      let writes = 0;
      for (const name of ["or", "notify"]) {
        const real = Atomics[name];
        vi.spyOn(Atomics, name).mockImplementation((...args) =>
          ++writes === stop ? expect.unreachable("stopped") : real(...args),
        );
      }
      expect(() => new SyncActivator(handle).activate()).toThrow("stopped");
      survivor.activate();
      await parked;
      expect(step(queue)).toEqual([[1]]);
    },
  );
});

describe("message port", () => {
  test("one message is in flight, and close sends the dirty bit", () => {
    const { queue, inbox } = open("message-port");
    const { handle, transfer } = inbox.share([1]);
    const post = vi.spyOn(transfer[0], "postMessage");
    const activator = new SyncActivator(handle);
    for (let i = 0; i < 1000; i++) activator.activate();
    expect(post).toHaveBeenCalledOnce();
    inbox.close();
    expect(step(queue)).toEqual([[1]]);
    activator.close();
    return vi.waitFor(() => expect(step(queue)).toEqual([[1]]));
  });

  test("a worker with nothing left to do stays until it has sent its dirty bit", async () => {
    const { queue, inbox } = open("message-port");
    const counters = newCounters();
    const exit = once(startSender(inbox, [1], { job: "leave", count: 2, counters }), "exit");
    Atomics.wait(counters, 1, 0);
    // Withholds the acknowledgement, and gives the worker every chance to exit.
    Atomics.wait(counters, 1, 1, 500);
    for (let delivery = 0; delivery < 2; delivery++) {
      await queue.park();
      expect(step(queue)).toEqual([[1]]);
    }
    expect(await exit).toEqual([0]);
  });

  test("an activation accepted before the sender hears of the close is still delivered", async () => {
    const { queue, inbox, local } = open("message-port");
    const activator = local([1]);
    inbox.close();
    step(queue);
    expect(activator.activate()).toBe(true);
    await queue.park();
    expect(step(queue)).toEqual([[1]]);
  });

  test("late activations of revoked handles also have one place in a backlog", async () => {
    const { queue, inbox } = open("message-port", new Activations({ maxBytes: 256 }));
    const late = range(200, (i) => {
      const { handle } = inbox.share([i % 100]);
      const activator = new SyncActivator(handle);
      inbox.revoke(handle);
      return { activator, ended: once(handle.port, "close") };
    });
    expect(late.every(({ activator }) => activator.activate())).toBe(true);
    await Promise.all(late.map(({ ended }) => ended));
    await turn();
    const delivered = drain(queue).flat();
    expect(delivered.sort((a, b) => a - b)).toEqual(range(100));
  });
});

test("auto takes shared memory where there is any, and asking for it elsewhere is an error", () => {
  expect(open().inbox.transport).toBe("shared-memory");
  vi.stubGlobal("SharedArrayBuffer", undefined);
  expect(open("auto").inbox.transport).toBe("message-port");
  expect(() => open("shared-memory")).toThrow(/needs SharedArrayBuffer.*cross-origin isolation/);
});

test("a malformed handle or argument is refused by name", () => {
  const { inbox } = open("shared-memory");
  const shared = inbox.share([1]);
  const { handle } = shared;
  const damaged = [
    { slot: -1 },
    { slot: "0" },
    { epoch: 1 },
    { page: handle.bell },
    { bell: new Int32Array(2) },
    { transport: "message-port" },
  ];
  for (const bad of [
    undefined,
    null,
    1,
    {},
    shared,
    JSON.parse(JSON.stringify(handle)),
    ...damaged.map((change) => ({ ...handle, ...change })),
  ]) {
    expect(() => new SyncActivator(bad)).toThrow(
      "SyncActivator: handle must be the handle from share()",
    );
  }
  expect(() => inbox.share([-1])).toThrow("share: path[0]");
  expect(() => open("pigeon")).toThrow(RangeError);
  expect(() => new SyncActivations({})).toThrow("SyncActivations: queue must be an Activations");
});

test("an inbox on a disposed queue is closed", () => {
  const queue = new Activations();
  queue.dispose();
  expect(() => open("auto", queue).local([1])).toThrow("its queue disposed");
});
