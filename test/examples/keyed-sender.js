// The worker of keyed.test.ts. It wakes each key that it is sent.

import { parentPort, workerData } from "node:worker_threads";
import { SyncActivator } from "activation-queue/threads";

const activator = new SyncActivator(workerData);
parentPort.on("message", (key) => activator.activateExtension(key));
