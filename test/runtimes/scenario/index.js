// What every runtime must do, against the installed package.

import * as main from "activation-queue";
import * as pure from "activation-queue/pure";
import { SyncActivations } from "activation-queue/threads";
import { sortsAndCollapsesAcrossGrowth, takesBatchesOfExtensions } from "./paths.js";
import {
  namesRunaways,
  ranksTracesAndDisposes,
  runsUntilNoOperatorIsLeft,
  splitsLongSteps,
  yieldsToHostTimers,
} from "./scheduler.js";
import { wakesFromWorker } from "./threads.js";
import { debouncesAndTimesOut, parksUntilWoken } from "./timers.js";

function availableTransports(queue) {
  const inbox = new SyncActivations(queue);
  inbox.close();
  return [...new Set([inbox.transport, "message-port"])];
}

/** Takes a `startWorker` for each kind of worker that the runtime has. Returns what it ran on. */
export async function runScenario(workerKinds) {
  for (const { Activations } of [main, pure]) {
    sortsAndCollapsesAcrossGrowth(Activations);
    takesBatchesOfExtensions(Activations);
    await parksUntilWoken(Activations);
    await debouncesAndTimesOut(Activations);
    await ranksTracesAndDisposes(Activations);
    namesRunaways(Activations);
    await splitsLongSteps(Activations);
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
