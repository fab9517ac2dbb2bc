// The ends of a round trip. Both threads set up the same one.

import { once } from "node:events";
import type { MessagePort, TransferListItem } from "node:worker_threads";
import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator, type TransportName } from "activation-queue/threads";

/** Calls `onWake` at each wake, and resolves to the function that wakes the other thread. */
type Side = (port: MessagePort, onWake: () => void) => Promise<() => unknown>;

/** Gives `mine` to the other thread, and resolves to what that one gave. */
async function trade<T>(port: MessagePort, mine: T, transfer: TransferListItem[] = []): Promise<T> {
  port.postMessage(mine, transfer);
  const [theirs]: T[] = await once(port, "message");
  return theirs;
}

function throughRun(transport: TransportName): Side {
  return async (port, onWake) => {
    const queue = new Activations();
    const scheduler = new Scheduler(queue);
    const operator = scheduler.operator(onWake, { activate: false });
    const { handle, transfer } = new SyncActivations(queue, { transport }).share(operator.path);
    const activator = new SyncActivator(await trade(port, handle, transfer));
    void scheduler.run();
    return () => activator.activate();
  };
}

const waitAsync: Side = async (port, onWake) => {
  const flag = new Int32Array(new SharedArrayBuffer(4));
  const theirs = await trade(port, flag);
  async function listen(): Promise<never> {
    for (;;) {
      await Atomics.waitAsync(flag, 0, 0).value;
      if (Atomics.exchange(flag, 0, 0) === 1) onWake();
    }
  }
  void listen();
  return () => {
    Atomics.store(theirs, 0, 1);
    Atomics.notify(theirs, 0);
  };
};

const postMessage: Side = async (port, onWake) => {
  port.on("message", onWake);
  return () => port.postMessage(0);
};

export const SIDES = {
  "shared-memory": throughRun("shared-memory"),
  "message-port": throughRun("message-port"),
  waitAsync,
  postMessage,
};

export type SideName = keyof typeof SIDES;
