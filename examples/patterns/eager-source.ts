// An eager source in a worker activates its operator on every record, with no protocol.

import { Worker, isMainThread, workerData } from "node:worker_threads";
import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator, type SyncHandle } from "activation-queue/threads";

const RECORDS = 2_000_000;

/** What the owner hands to the worker. */
interface Feed {
  handle: SyncHandle;
  produced: Int32Array;
}

function produce({ handle, produced }: Feed): void {
  const activator = new SyncActivator(handle);
  for (let i = 0; i < RECORDS; i++) {
    Atomics.add(produced, 0, 1);
    activator.activate();
  }
  activator.close();
}

async function consume(): Promise<void> {
  const queue = new Activations();
  const scheduler = new Scheduler(queue);
  const inbox = new SyncActivations(queue);
  // Stands for a channel of records.
  const produced = new Int32Array(new SharedArrayBuffer(4));
  let consumed = 0;
  let runs = 0;
  let peakBytes = 0;

  const source = scheduler.operator((self) => {
    consumed += Atomics.exchange(produced, 0, 0);
    runs++;
    peakBytes = Math.max(peakBytes, queue.stats().bytes);
    if (consumed === RECORDS) self.dispose();
  });

  const { handle, transfer } = inbox.share(source.path);
  void new Worker(new URL(import.meta.url), {
    workerData: { handle, produced } satisfies Feed,
    transferList: transfer,
  });
  await scheduler.run();
  inbox.close();
  console.log(`${consumed} records in ${runs} runs; the queue peaked at ${peakBytes} bytes`);
}

if (isMainThread) await consume();
else produce(workerData);
