// This library, as the loads drive it.

import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { Keyed } from "../../examples/patterns/keyed.ts";
import type { Keys, Visit, WakeRuntime } from "./runtime.ts";

export function ourRuntime(): WakeRuntime {
  const clock = { time: 0 };
  const now = (): number => clock.time;
  const queue = new Activations({ now });
  const scheduler = new Scheduler(queue);
  const keys = (visit: Visit): Keys => new Keyed(scheduler, new Activations({ now }), visit);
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
