import { Activations, CapacityError } from "activation-queue";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { afterEach, describe, expect, test, vi } from "vitest";
import { isSettled, letMessagesLand, scenario } from "../support/host.ts";
import { range } from "../support/paths.ts";
import { drain, step } from "../support/queue.ts";
import { TRANSPORTS } from "../support/workers.ts";

function open(transport, extensions, options) {
  const queue = new Activations(options);
  const inbox = new SyncActivations(queue, { transport });
  const { handle, transfer } = inbox.share([5], { extensions });
  const landed = async () => (await letMessagesLand(), step(queue));
  return { queue, inbox, handle, port: transfer[0], activator: new SyncActivator(handle), landed };
}

afterEach(() => void vi.restoreAllMocks());

describe.each(TRANSPORTS)("%s", (transport) => {
  test("a handle activates its path and its extensions apart, and each wakes the queue", async () => {
    const { queue, activator } = open(transport, 100);
    const calls = [
      [() => activator.activateExtension(17), [[5, 17]]],
      [() => activator.activate(), [[5]]],
      [
        () => activator.activateExtensions([99, 0, 99]),
        [
          [5, 0],
          [5, 99],
        ],
      ],
      [() => activator.activateExtensions(Int8Array.of(17)), [[5, 17]]],
    ];
    for (const [call, expected] of calls) {
      const parked = queue.park();
      expect(call()).toBe(true);
      await parked;
      expect(step(queue)).toEqual(expected);
    }
    const parked = queue.park();
    expect(activator.activateExtensions([])).toBe(true);
    await letMessagesLand();
    expect(await isSettled(parked)).toBe(false);
    queue.dispose();
  });

  test("extensions arrive from both sides of each word and level of bits", async () => {
    const edges = [0, 5, 10, 15, 20].flatMap((bits) => [-1, 0, 1].map((by) => 2 ** bits + by));
    for (const size of [...edges.slice(1), 2 ** 24]) {
      const { activator, landed } = open(transport, size);
      const segments = [...edges.filter((segment) => segment < size - 1), size - 1];
      for (const segment of segments) activator.activateExtension(segment);
      expect(await landed()).toEqual(segments.map((segment) => [5, segment]));
      expect(await landed()).toEqual([]);
    }
  });

  test.each([31, 32, 33, 96, 257, 50_000])(
    "all of %i extensions arrive in one step",
    async (size) => {
      const { queue, activator } = open(transport, size);
      activator.activateExtensions(range(size).reverse());
      await queue.park();
      queue.advance();
      expect([queue.extensions([5]).join(), queue.hasPending]).toEqual([range(size).join(), false]);
    },
  );

  test("a bad segment is refused by name, and none of its batch is sent", async () => {
    const { activator, landed } = open(transport, 10);
    const rule = "must be an integer in [0, 10), got";
    for (const bad of [10, -1, 0.5, NaN]) {
      expect(() => activator.activateExtension(bad)).toThrow(
        new RangeError(`activateExtension: segment ${rule} ${bad}`),
      );
      expect(() => activator.activateExtensions([1, bad])).toThrow(
        new RangeError(`activateExtensions: segments[1] ${rule} ${bad}`),
      );
    }
    expect(() => activator.activateExtension("1")).toThrow(TypeError);
    expect(() => activator.activateExtensions(Float32Array.of(1))).toThrow(TypeError);
    expect(() => open(transport).activator.activateExtension(0)).toThrow(RangeError);
    expect(() => open(transport).activator.activateExtensions([0])).toThrow(RangeError);
    activator.activateExtension(2);
    expect(await landed()).toEqual([[5, 2]]);
  });

  test("share refuses extensions that are out of range, or that could never be delivered", () => {
    const { inbox } = open(transport, 0, { maxBytes: 16 });
    for (const extensions of [-1, 0.5, 2 ** 24 + 1, Infinity]) {
      expect(() => inbox.share([], { extensions })).toThrow(
        new RangeError(`share: extensions must be an integer in [0, 2^24], got ${extensions}`),
      );
    }
    expect(() => inbox.share([], { extensions: "1" })).toThrow(TypeError);
    expect(() => inbox.share([], 5)).toThrow("share: options must be an object");
    expect(() => inbox.share(range(256), { extensions: 1 })).toThrow("at most 255");
    expect(() => inbox.share(range(7), { extensions: 129 })).toThrow(CapacityError);
  });

  test("revoke closes one handle, delivers what it accepted, and does nothing the second time", async () => {
    const { inbox, handle, activator, landed } = open(transport, 10);
    activator.activateExtension(1);
    activator.activate();
    inbox.revoke(handle);
    expect(await landed()).toEqual([[5], [5, 1]]);
    const heir = new SyncActivator(inbox.share([6], { extensions: 10 }).handle);
    inbox.revoke(handle);
    expect([
      activator.activate(),
      activator.activateExtension(2),
      activator.activateExtensions([3]),
      activator.activateExtensions([]),
      heir.activateExtension(4),
    ]).toEqual([false, false, false, false, true]);
    expect(await landed()).toEqual([[6, 4]]);
    inbox.close();
    inbox.revoke(handle);
    expect(await landed()).toEqual([]);
  });

  test("revoke refuses anything but a handle of its own inbox", () => {
    const { inbox, handle } = open(transport);
    const foreign = TRANSPORTS.map((other) => open(other).handle);
    for (const bad of [undefined, null, 1, {}, { handle }, ...foreign]) {
      expect(() => inbox.revoke(bad)).toThrow(/^revoke: handle must be a handle that this inbox/);
    }
  });

  test("an extension costs about a bit wherever its set is held", async () => {
    // Shared memory has one set, and a port has one at each end.
    const sets = transport === "shared-memory" ? 1 : 2;
    const bits = (await scenario("threads", ["extensionBits", transport])) / sets;
    expect(bits).toBeGreaterThan(0.9);
    expect(bits).toBeLessThan(1.1);
  });

  test("an advance reads a word a level for each raised extension, and none for the idle", async () => {
    const { queue, activator } = open(transport, 2 ** 20);
    activator.activateExtensions(range(10, (index) => index * 100_000));
    await queue.park();
    const spies = ["load", "exchange"].map((name) => vi.spyOn(Atomics, name));
    expect(step(queue)).toHaveLength(10);
    expect(spies.flatMap((spy) => spy.mock.calls).length).toBeLessThanOrEqual(10 * 4);
  });
});

test("on a port, one message is in flight, and the next carries all that came since", async () => {
  const { activator, port, landed } = open("message-port", 1000);
  const post = vi.spyOn(port, "postMessage");
  for (const segment of range(1000)) activator.activateExtension(segment);
  activator.activate();
  expect(post).toHaveBeenCalledOnce();
  expect(await landed()).toHaveLength(1001);
  expect(post).toHaveBeenCalledTimes(2);
});

test("a port that closes with no goodbye activates its path, and its extensions if it ever sent", async () => {
  const [silent, heard] = range(2, () => open("message-port", 33));
  heard.activator.activateExtension(1);
  for (const { port } of [silent, heard]) port.close();
  expect(await silent.landed()).toEqual([[5]]);
  expect(await heard.landed()).toEqual([[5], ...range(33, (segment) => [5, segment])]);
});

describe("shared memory", () => {
  /** Runs `action`, and `interruption` just before its atomic operation number `at`. */
  function interrupt(at, action, interruption) {
    let operations = 0;
    for (const name of ["load", "store", "or", "and", "exchange", "compareExchange", "notify"]) {
      const real = Atomics[name];
      vi.spyOn(Atomics, name).mockImplementation((...args) => {
        if (operations++ === at) interruption();
        return real(...args);
      });
    }
    try {
      action();
    } finally {
      vi.restoreAllMocks();
    }
    return operations > at;
  }

  const OWNER_CALLS = {
    advance: () => {},
    revoke: ({ inbox, handle }) => inbox.revoke(handle),
    close: ({ inbox }) => inbox.close(),
  };

  test.each(
    Object.keys(OWNER_CALLS).flatMap((call) => [
      [call, "owner"],
      [call, "sender"],
    ]),
  )(
    "nothing accepted is lost, wherever in a race with %s the %s is overtaken",
    (call, overtaken) => {
      for (const segment of [0, 1, 40, 1999]) {
        let at = 0;
        for (let raced = true; raced; at++) {
          const side = open("shared-memory", 2000, { maxBytes: 64 });
          side.activator.activateExtensions([1, 2, 3, 4, 5, 6, 1500]);
          const delivered = [];
          let accepted = false;
          let deliveredBefore = 0;
          const own = () => (OWNER_CALLS[call](side), delivered.push(...step(side.queue)));
          const send = () => {
            deliveredBefore = delivered.length;
            accepted = side.activator.activateExtension(segment);
          };
          raced = overtaken === "owner" ? interrupt(at, own, send) : interrupt(at, send, own);
          delivered.push(...drain(side.queue));
          if (accepted) expect(delivered.slice(deliveredBefore)).toContainEqual([5, segment]);
          expect(delivered).toContainEqual([5, 1500]);
        }
        expect(at).toBeGreaterThan(4);
      }
    },
  );

  test("a sender that is stopped anywhere in raising an extension strands no other", () => {
    const stop = () => expect.unreachable("stopped");
    for (const at of range(12)) {
      const { queue, handle, activator } = open("shared-memory", 2000);
      const doomed = new SyncActivator(handle);
      expect(() => interrupt(at, () => doomed.activateExtension(70), stop)).toThrow("stopped");
      activator.activateExtension(70);
      expect(step(queue)).toEqual([[5, 70]]);
    }
  });
});

test("ports that are revoked before any sender has opened them keep no bitsets", async () => {
  // One set would take 512 KiB.
  expect(await scenario("threads", ["unopened", "message-port"])).toBeLessThan(2 ** 19);
});
