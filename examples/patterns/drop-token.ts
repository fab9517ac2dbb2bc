// Dropping the last downstream operator wakes its source, which shuts down once.

import { ActivateOnDrop, Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";

const scheduler = new Scheduler(new Activations());

const source = scheduler.operator((self) => {
  if (!token.dropped) return console.log("source: idle");
  console.log(`source: closing ${token.value}`);
  self.dispose();
});
const token: ActivateOnDrop<string> = new ActivateOnDrop("the orders feed", source);

/** A downstream operator that holds the source open, and is dropped after `ms`. */
function addReader(name: string, ms: number): void {
  const held = token.clone();
  let started = false;
  scheduler.operator((self) => {
    if (started) {
      console.log(`${name}: dropped`);
      held.dispose();
      self.dispose();
    }
    started = true;
    self.activateAfter(ms);
  });
}

addReader("dashboard", 10);
addReader("export", 30);
// From here on, only the readers hold it.
token.dispose();

await scheduler.run();
