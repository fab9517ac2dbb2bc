// The scenario as a program for Node, Bun and Deno. It must print its report, then exit unaided.

import { once } from "node:events";
import { Worker as Thread } from "node:worker_threads";
import { runScenario } from "../scenario/index.js";
import { startWebWorker } from "./start-web-worker.js";

function startThread() {
  const thread = new Thread(new URL("thread.js", import.meta.url));
  thread.unref();
  return {
    post: (message, transfer) => thread.postMessage(message, transfer),
    finished() {
      thread.ref();
      return once(thread, "exit");
    },
  };
}

const workerKinds = typeof Worker === "function" ? [startThread, startWebWorker] : [startThread];
// No top-level await: in some runtimes a pending one would itself keep the process alive.
runScenario(workerKinds).then((report) => console.log(JSON.stringify(report)));
