// This library, as the loads drive it.

import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { KeyQueue } from "./key-queue.ts";
import type { Keys, Runtime, Visit } from "./runtime.ts";

export function ourRuntime(): Runtime {
  const clock = { time: 0 };
  const queue = new Activations({ now: () => clock.time });
  const scheduler = new Scheduler(queue);
  const keys = (visit: Visit): Keys => new KeyQueue(scheduler, clock, visit);
  return {
    clock,
    scope: () => scheduler.scope(),
    step: () => scheduler.step(),
    activatePath: (path) => queue.activate(path),
    share(scope, extensions) {
      const inbox = new SyncActivations(queue, { transport: "shared-memory" });
      return new SyncActivator(inbox.share([scope], { extensions }).handle);
    },
    keys,
    denseKeys: keys,
  };
}
