import { Worker } from "node:worker_threads";
import { compiled } from "./host.ts";

export const TRANSPORTS = ["shared-memory", "message-port"];

export const newCounters = () => new Int32Array(new SharedArrayBuffer(8));

/** Starts a job of test/programs/sender.ts, with a new handle for `path`, as `worker.handle`. */
export function startSender(inbox, path, job) {
  const { handle, transfer } = inbox.share(path, { extensions: job.extensions });
  const worker = new Worker(compiled("sender"), {
    workerData: { handle, counters: newCounters(), ...job },
    transferList: transfer,
    execArgv: [],
  });
  return Object.assign(worker, { handle });
}
