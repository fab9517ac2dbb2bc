// A pool of workers, any of which may wake any of 50,000 operators. Each worker gets one handle
// whose extensions are all of them, at about a bit an operator.
//
// A pool whose workers block between tasks, as piscina's do, needs shared memory and one handle a
// worker. A message port sends its next activation only when the worker's event loop turns, which
// a blocked worker's never does. And with a handle of its own, a worker that is retired or dies can
// be revoked without closing the others.

import { once } from "node:events";
import { Worker, isMainThread, workerData } from "node:worker_threads";
import { Activations } from "activation-queue";
import { SyncActivations, SyncActivator, type SyncHandle } from "activation-queue/threads";

const WORKERS = 4;
const OPERATORS = 50_000;
const TASKS = 400;
const RECORDS_A_TASK = 1000;
const SCOPE = [0];

interface Assignment {
  handle: SyncHandle;
  /** One counter, from which the workers take their tasks. */
  nextTask: Int32Array;
  /** For each operator, the records that wait for it. */
  mailboxes: Int32Array;
}

function sharedCounters(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));
}

/** Takes task after task, and never yields to its event loop. */
function work({ handle, nextTask, mailboxes }: Assignment): void {
  const activator = new SyncActivator(handle);
  const touched = new Uint32Array(RECORDS_A_TASK);
  for (let task; (task = Atomics.add(nextTask, 0, 1)) < TASKS;) {
    for (let record = 0; record < RECORDS_A_TASK; record++) {
      const operator = ((task * RECORDS_A_TASK + record) * 7919) % OPERATORS;
      Atomics.add(mailboxes, operator, 1);
      touched[record] = operator;
    }
    // Write first and activate second: an operator then finds its records when it runs.
    if (!activator.activateExtensions(touched)) return;
  }
}

async function own(): Promise<void> {
  const queue = new Activations();
  const inbox = new SyncActivations(queue, { transport: "shared-memory" });
  const nextTask = sharedCounters(1);
  const mailboxes = sharedCounters(OPERATORS);

  async function runWorker(): Promise<void> {
    const { handle, transfer } = inbox.share(SCOPE, { extensions: OPERATORS });
    const assignment: Assignment = { handle, nextTask, mailboxes };
    const options = { workerData: assignment, transferList: transfer };
    try {
      await once(new Worker(new URL(import.meta.url), options), "exit");
    } finally {
      // What the worker activated is still delivered.
      inbox.revoke(handle);
    }
  }

  const finished = new AbortController();
  const { signal } = finished;
  const pool = Promise.all(Array.from({ length: WORKERS }, runWorker)).finally(() =>
    finished.abort(),
  );

  let records = 0;
  const woken = new Set<number>();
  while (!signal.aborted || queue.hasPending) {
    await queue.park({ signal });
    queue.advance();
    for (const operator of queue.extensions(SCOPE)) {
      records += Atomics.exchange(mailboxes, operator, 0);
      woken.add(operator);
    }
  }
  await pool;
  inbox.close();
  console.log(`${WORKERS} workers sent ${records} records to ${woken.size} operators`);
}

if (isMainThread) await own();
else work(workerData as Assignment);
