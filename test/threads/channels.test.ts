// Deno frees a `MessageChannel` only once both of its ports are closed.

import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { afterEach, expect, test, vi } from "vitest";
import { letMessagesLand } from "../support/host.ts";
import { TRANSPORTS } from "../support/workers.ts";

afterEach(() => void vi.unstubAllGlobals());

/** Returns a function that counts the channels made from now on, and their ports that are not closed. */
function watchChannels() {
  const closes = [];
  const construct = (Channel) => {
    const channel = new Channel();
    closes.push(vi.spyOn(channel.port1, "close"), vi.spyOn(channel.port2, "close"));
    return channel;
  };
  vi.stubGlobal("MessageChannel", new Proxy(MessageChannel, { construct }));
  return () => ({
    channels: closes.length / 2,
    openPorts: closes.filter(({ mock }) => mock.calls.length === 0).length,
  });
}

test("a busy run() closes both ports of each channel that it yields through", async () => {
  const count = watchChannels();
  const scheduler = new Scheduler(new Activations());
  scheduler.operator((self) => (count().channels < 3 ? self.activate() : self.dispose()));
  await scheduler.run();
  await letMessagesLand();
  expect(count().channels).toBeGreaterThanOrEqual(3);
  expect(count().openPorts).toBe(0);
});

test.each(TRANSPORTS)("an inbox on %s that has parked closes every port", async (transport) => {
  const count = watchChannels();
  const queue = new Activations();
  const inbox = new SyncActivations(queue, { transport });
  const parked = queue.park();
  new SyncActivator(inbox.share([1]).handle).activate();
  await parked;
  inbox.close();
  await letMessagesLand();
  expect(count()).toEqual({ channels: transport === "message-port" ? 2 : 1, openPorts: 0 });
});

test.each(["revoke", "close", "dispose"])("%s works on web ports beside Node's process", (call) => {
  class WebPort extends EventTarget {
    start() {}
    close() {}
    postMessage = vi.fn();
  }
  const port1 = new WebPort();
  vi.stubGlobal("MessageChannel", function () {
    return { port1, port2: new WebPort() };
  });
  const queue = new Activations();
  const inbox = new SyncActivations(queue, { transport: "message-port" });
  const { handle } = inbox.share([1]);
  (call === "dispose" ? queue : inbox)[call](handle);
  expect(port1.postMessage).toHaveBeenCalledOnce();
});
