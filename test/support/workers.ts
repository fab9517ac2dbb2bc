import { Worker } from "node:worker_threads";
import { STRIP_TYPES } from "./host.ts";

export const TRANSPORTS = ["shared-memory", "message-port"];

export const newCounters = () => new Int32Array(new SharedArrayBuffer(8));

/** Starts a job of test/programs/sender.ts, with a new handle for `path`, as `worker.handle`. */
export function startSender(inbox, path, job) {
  const { handle, transfer } = inbox.share(path, { extensions: job.extensions });
  const file = new URL("../programs/sender.ts", import.meta.url);
  const worker = new Worker(file, {
    workerData: { handle, counters: newCounters(), ...job },
    transferList: transfer,
    execArgv: STRIP_TYPES,
  });
  return Object.assign(worker, { handle });
}
