// Activate-acknowledge where it still earns its place: an operator that wakes once per 100 events.

import { AckActivator, Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";

const scheduler = new Scheduler(new Activations());
const batch = new AckActivator({ threshold: 100 });
const events: number[] = [];

const writer = scheduler.operator(() => {
  // Acknowledge first: an event that arrives while draining then counts towards the next batch.
  batch.ack();
  if (events.length > 0) console.log(`wrote ${events.splice(0).length} events`);
});
batch.register(writer);
scheduler.flush();

for (let event = 0; event < 350; event++) {
  events.push(event);
  batch.activate();
  scheduler.flush();
}

// A last, partial batch never reaches the threshold, so wake the writer directly.
writer.activate();
scheduler.flush();
