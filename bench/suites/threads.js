// Activation from a worker, against the `postMessage` that it replaces.

import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Activations } from "activation-queue";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { range } from "../../test/support/paths.ts";
import { comparison, keyed, quantile, race } from "../measure.js";

const REPEATS = 100_000;
const WAKES = 500;

function connect(transport) {
  const queue = new Activations();
  const inbox = new SyncActivations(queue, { transport });
  const { handle, transfer } = inbox.share([0]);
  const { port1: bare, port2 } = new MessageChannel();
  const sentAt = new BigInt64Array(new SharedArrayBuffer(8));
  const workerData = { handle, bare: port2, sentAt };
  const worker = new Worker(new URL("../sender.js", import.meta.url), {
    workerData,
    transferList: [...transfer, port2],
    execArgv: [],
  });
  return { queue, bare, sentAt, worker };
}

/** The sender's time for each of many calls, while the owner takes them in. */
async function repeated({ bare, worker }) {
  const best = { ours: Infinity, bare: Infinity };
  const ignore = () => {};
  bare.on("message", ignore);
  for (const way of range(3, () => ["ours", "bare"]).flat()) {
    worker.postMessage({ way, count: REPEATS });
    best[way] = Math.min(best[way], (await once(worker, "message"))[0] / REPEATS);
  }
  bare.off("message", ignore);
  return best;
}

/** From just before the sender's call until the sleeping owner runs again. */
async function wakes({ queue, bare, sentAt, worker }) {
  const samples = { ours: [], bare: [] };
  for (const way of range(WAKES, () => ["ours", "bare"]).flat()) {
    queue.advance();
    const woken = way === "ours" ? queue.park() : once(bare, "message");
    worker.postMessage({ way });
    await woken;
    samples[way].push(Number(process.hrtime.bigint() - Atomics.load(sentAt, 0)));
  }
  return { ours: quantile(samples.ours, 0.5), bare: quantile(samples.bare, 0.5) };
}

function idle(transport) {
  const advancing = (handles) => {
    const queue = new Activations();
    const inbox = new SyncActivations(queue, { transport });
    const activators = range(handles, (id) => new SyncActivator(inbox.share([id]).handle));
    return () => {
      for (let i = 0; i < REPEATS; i++) queue.advance();
      return activators;
    };
  };
  return race({ many: advancing(10_000), one: advancing(1) }, { events: REPEATS, rounds: 9 });
}

export const cases = keyed(["shared-memory", "message-port"], (transport) => async () => {
  const link = connect(transport);
  const wake = await wakes(link);
  const repeat = await repeated(link);
  await link.worker.terminate();
  const { many, one } = idle(transport);
  return [
    comparison(
      `${transport}: repeated activation, against a postMessage each`,
      repeat.ours,
      repeat.bare,
    ),
    comparison(
      `${transport}: median wake of a parked owner, against postMessage`,
      wake.ours,
      wake.bare,
    ),
    comparison(`${transport}: advance() with 10,000 idle handles, against one`, many.ns, one.ns),
  ];
});
