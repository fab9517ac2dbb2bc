// The worker of the thread tests: `workerData.job` says what it does with its handle.

import { setImmediate as turn } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { SyncActivator } from "activation-queue/threads";

const { job, handle, counters, count } = workerData;
const activator = new SyncActivator(handle);

/** Indexes into `counters`: the worker writes the first, and the owner the second. */
const SENT = 0;
const SEEN = 1;

function send(value) {
  // A plain write: it is the activation that must publish it.
  counters[SENT] = value;
  return activator.activate();
}

/** Tells an owner that is blocked on SEEN. */
function unblockOwner() {
  Atomics.store(counters, SEEN, 1);
  Atomics.notify(counters, SEEN);
}

const jobs = {
  /** Sends each value only once the owner has seen the one before. */
  async lockStep() {
    for (let value = 1; value <= count; value++) {
      send(value);
      while (Atomics.load(counters, SEEN) < value) await turn();
    }
    activator.close();
  },

  /** Never yields, and then closes. */
  flood() {
    for (let value = 1; value <= count; value++) send(value);
    activator.close();
    unblockOwner();
  },

  /** Just runs out of things to do, with its first activation unacknowledged. */
  leave() {
    for (let value = 1; value <= count; value++) send(value);
    unblockOwner();
  },

  async untilRefused() {
    for (let value = 1; send(value); value++) {
      if (value === 1) parentPort.postMessage("started");
      await turn();
    }
  },
};

await jobs[job]();
