// The worker of the thread tests: `workerData.job` says what it does with its handle.

import { setImmediate as turn } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { SyncActivator } from "activation-queue/threads";
import { range } from "../support/paths.ts";
import { seeded } from "../support/random.ts";

const { job, handle, counters, count, extensions, versions, accepted } = workerData;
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

  /**
   * Gives extensions new versions, singly and in batches, until it is refused or terminated.
   * `accepted` holds the latest version of each for which a call has returned true.
   */
  async extend() {
    const below = seeded(count);
    for (let version = 1; ; version++) {
      const segments = range(1 + below(2) * below(40), () => below(extensions));
      for (const segment of segments) versions[segment] = version;
      const isAccepted =
        segments.length === 1
          ? activator.activateExtension(segments[0])
          : activator.activateExtensions(segments);
      if (!isAccepted) return;
      for (const segment of segments) Atomics.store(accepted, segment, version);
      Atomics.store(counters, SENT, version);
      if (version % 16 === 0) await turn();
    }
  },

  /** Activates twice, the second time before any acknowledgement, and dies once the owner says so. */
  crash() {
    send(1);
    send(2);
    Atomics.wait(counters, SEEN, 0);
    process.exit(1);
  },

  async untilRefused() {
    for (let value = 1; send(value); value++) {
      if (value === 1) parentPort.postMessage("started");
      await turn();
    }
  },
};

await jobs[job]();
