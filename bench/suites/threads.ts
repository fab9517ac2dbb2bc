// What does a wake-up from a worker cost, against the `postMessage` that it replaces?

import { once } from "node:events";
import { MessageChannel, Worker, type MessagePort } from "node:worker_threads";
import { Activations } from "activation-queue";
import { SyncActivations, type TransportName } from "activation-queue/threads";
import { keyed, mapValues } from "../collections.ts";
import { quantile, raceSelfTimed } from "../measure.ts";
import { versus, type Cases } from "../results.ts";
import type { Order, SenderData } from "../threads/sender.ts";
import { TRANSPORTS } from "../threads/transports.ts";

const REPEATS = 100_000;
const WAKES = 500;
const WAYS: Order["way"][] = ["ours", "postMessage"];

interface Link {
  queue: Activations;
  bare: MessagePort;
  sentAt: BigInt64Array;
  worker: Worker;
}

function connect(transport: TransportName): Link {
  const queue = new Activations();
  const { handle, transfer } = new SyncActivations(queue, { transport }).share([0]);
  const { port1: bare, port2 } = new MessageChannel();
  const sentAt = new BigInt64Array(new SharedArrayBuffer(8));
  const worker = new Worker(new URL("../threads/sender.ts", import.meta.url), {
    workerData: { handle, bare: port2, sentAt } satisfies SenderData,
    transferList: [...transfer, port2],
  });
  return { queue, bare, sentAt, worker };
}

/** The sender's time for each of many calls, while the owner takes them in. */
function repeated({ bare, worker }: Link): Promise<Record<string, number>> {
  bare.on("message", () => {});
  const tasks = keyed(WAYS, (way) => async () => {
    worker.postMessage({ way, count: REPEATS } satisfies Order);
    const [ns]: number[] = await once(worker, "message");
    return ns / REPEATS;
  });
  return raceSelfTimed(tasks, 3);
}

/** From just before the sender's call until the sleeping owner runs again. */
async function wakes({ queue, bare, sentAt, worker }: Link): Promise<Record<string, number>> {
  const samples = keyed(WAYS, (): number[] => []);
  for (let round = 0; round < WAKES; round++) {
    for (const way of WAYS) {
      queue.advance();
      const woken = way === "ours" ? queue.park() : once(bare, "message");
      worker.postMessage({ way } satisfies Order);
      await woken;
      samples[way].push(Number(process.hrtime.bigint() - Atomics.load(sentAt, 0)));
    }
  }
  return mapValues(samples, (ns) => quantile(ns, 0.5));
}

export const cases: Cases = keyed(TRANSPORTS, (transport) => async () => {
  const link = connect(transport);
  const loads = { wake: await wakes(link), repeat: await repeated(link) };
  await link.worker.terminate();
  return Object.entries(loads).map(([group, times]) => ({
    group,
    load: transport,
    ns: times.ours,
    "postMessage ns": times.postMessage,
    ...versus(["postMessage"], times),
  }));
});
