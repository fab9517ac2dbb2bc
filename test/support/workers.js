import { Worker } from "node:worker_threads";

export const TRANSPORTS = ["shared-memory", "message-port"];

export const newCounters = () => new Int32Array(new SharedArrayBuffer(8));

/** Starts a job of test/programs/sender.js, with a new handle for `path`. */
export function startSender(inbox, path, job) {
  const { handle, transfer } = inbox.share(path);
  const file = new URL("../programs/sender.js", import.meta.url);
  return new Worker(file, {
    workerData: { handle, counters: newCounters(), ...job },
    transferList: transfer,
    execArgv: [],
  });
}
