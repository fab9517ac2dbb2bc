// What every runtime must do, against the installed package.

import * as main from "activation-queue";
import * as pure from "activation-queue/pure";
import { SyncActivations } from "activation-queue/threads";
import { sortsAndCollapsesAcrossGrowth } from "./paths.js";
import { runsUntilNoOperatorIsLeft, yieldsToHostTimers } from "./scheduler.js";
import { wakesFromWorker } from "./threads.js";
import { parksUntilWoken } from "./timers.js";

function availableTransports(queue) {
  const inbox = new SyncActivations(queue);
  inbox.close();
  return [...new Set([inbox.transport, "message-port"])];
}

/** Takes a `startWorker` for each kind of worker that the runtime has. Returns what it ran on. */
export async function runScenario(workerKinds) {
  for (const { Activations } of [main, pure]) {
    sortsAndCollapsesAcrossGrowth(Activations);
    await parksUntilWoken(Activations);
    await runsUntilNoOperatorIsLeft(Activations);
    await yieldsToHostTimers(Activations);
  }
  const queue = new main.Activations();
  const transports = workerKinds.length > 0 ? availableTransports(queue) : [];
  for (const startWorker of workerKinds) {
    for (const transport of transports) {
      await wakesFromWorker(main.Activations, transport, startWorker);
    }
  }
  return { backend: queue.backend, fallbackReason: queue.fallbackReason?.name, transports };
}
