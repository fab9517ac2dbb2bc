// Type-checked with the DOM lib.

import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations } from "activation-queue/threads";

export async function connect(worker: Worker, port: MessagePort, signal: AbortSignal) {
  const queue = new Activations();
  const { handle, transfer } = new SyncActivations(queue).share([0]);
  worker.postMessage(handle, transfer);
  port.postMessage(handle, { transfer });
  await queue.park({ signal });
  await new Scheduler(queue).run({ signal });
}
