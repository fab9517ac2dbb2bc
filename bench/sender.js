// The worker of the `threads` suite.

import { parentPort, workerData } from "node:worker_threads";
import { SyncActivator } from "activation-queue/threads";

/** Long enough for the owner to have gone to sleep. */
const PAUSE_MS = 0.5;

const { handle, bare, sentAt } = workerData;
const activator = new SyncActivator(handle);
const sleeper = new Int32Array(new SharedArrayBuffer(4));
const SEND = { ours: () => activator.activate(), bare: () => bare.postMessage(0) };

parentPort.on("message", ({ way, count }) => {
  const send = SEND[way];
  if (count === undefined) {
    Atomics.wait(sleeper, 0, 0, PAUSE_MS);
    Atomics.store(sentAt, 0, process.hrtime.bigint());
    send();
    return;
  }
  const start = process.hrtime.bigint();
  for (let i = 0; i < count; i++) send();
  parentPort.postMessage(Number(process.hrtime.bigint() - start));
});
