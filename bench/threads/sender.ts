// The worker of the `threads` suite.

import { parentPort, workerData, type MessagePort } from "node:worker_threads";
import { SyncActivator, type SyncHandle } from "activation-queue/threads";

export interface SenderData {
  handle: SyncHandle;
  /** A plain port, for the `postMessage` that the handle replaces. */
  bare: MessagePort;
  /** When the latest single send began, by `process.hrtime`. */
  sentAt: BigInt64Array;
}

/** Send `count` times and report the nanoseconds taken, or, with no count, pause and send once. */
export interface Order {
  way: "ours" | "postMessage";
  count?: number;
}

/** Long enough for the owner to have gone to sleep. */
const PAUSE_MS = 0.5;

const { handle, bare, sentAt }: SenderData = workerData;
const activator = new SyncActivator(handle);
const sleeper = new Int32Array(new SharedArrayBuffer(4));
const SEND = { ours: () => activator.activate(), postMessage: () => bare.postMessage(0) };

parentPort?.on("message", ({ way, count }: Order) => {
  const send = SEND[way];
  if (count === undefined) {
    Atomics.wait(sleeper, 0, 0, PAUSE_MS);
    Atomics.store(sentAt, 0, process.hrtime.bigint());
    send();
    return;
  }
  const start = process.hrtime.bigint();
  for (let i = 0; i < count; i++) send();
  parentPort?.postMessage(Number(process.hrtime.bigint() - start));
});
