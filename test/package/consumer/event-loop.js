// The calls that need something from the host's event loop.

import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";

/** Thousands of time slices, on any machine. */
const STARVED_RUNS = 20_000_000;

/** Whether a host timer fires beside an operator that is always busy. */
export async function yieldsToHost(queue = new Activations()) {
  const scheduler = new Scheduler(queue);
  let fired = false;
  let runs = 0;
  setTimeout(() => (fired = true));
  scheduler.operator((self) =>
    fired || ++runs === STARVED_RUNS ? self.dispose() : self.activate(),
  );
  await scheduler.run();
  return fired;
}

/** Parks with an open inbox, and returns the segments that woke the queue. */
export async function wakesThroughInbox(queue = new Activations(), transport = "auto") {
  const inbox = new SyncActivations(queue, { transport });
  const sender = new SyncActivator(inbox.share([7]).handle);
  setTimeout(() => sender.activate());
  await queue.park({ timeout: 100_000 });
  queue.advance();
  inbox.close();
  return [...queue.extensions([])];
}
