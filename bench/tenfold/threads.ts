// An inbox's handles, and its backlog.

import { setImmediate as turn } from "node:timers/promises";
import { Activations } from "activation-queue";
import { SyncActivations, SyncActivator, type TransportName } from "activation-queue/threads";
import { range } from "../collections.ts";
import { nsEach, nsSince, type SelfTimed } from "../measure.ts";
import { TRANSPORTS } from "../threads/transports.ts";
import type { Probe } from "./probe.ts";

/** A port costs far more than a slot of shared memory. */
const HANDLES: Record<TransportName, number> = { "shared-memory": 10_000, "message-port": 1000 };
/** Ports finish closing only when the event loop turns. */
const OPERATIONS_PER_TURN = 100;
/** Room for a few paths a step. */
const SMALL_QUEUE = { maxBytes: 256 };

const connect = (inbox: SyncActivations, id: number): SyncActivator =>
  new SyncActivator(inbox.share([id]).handle);

function amongHandles(
  operation: string,
  transport: TransportName,
  operate: (inbox: SyncActivations, queue: Activations) => void,
): Probe {
  return {
    operation: `${operation}, among idle handles (${transport})`,
    size: HANDLES[transport],
    prepare(size, count) {
      const queue = new Activations();
      const inbox = new SyncActivations(queue, { transport });
      const idle = range(size, (id) => connect(inbox, id + 1));
      return async () => {
        const start = performance.now();
        for (let done = 0; done < count; done += OPERATIONS_PER_TURN) {
          for (let i = 0; i < OPERATIONS_PER_TURN; i++) operate(inbox, queue);
          await turn();
        }
        const ns = nsSince(start) / count;
        if (!idle[0].activate()) throw new Error("an idle handle was closed");
        return ns;
      };
    },
  };
}

/** Times the steps that deliver what `raise` sends, for each of the `size` paths. */
function draining(queue: Activations, size: number, raise: () => void): SelfTimed {
  return () => {
    raise();
    let delivered = 0;
    const ns = nsEach(1, () => {
      while (queue.hasPending) {
        queue.advance();
        delivered += queue.stats().active;
      }
    });
    if (delivered !== size) throw new Error(`${delivered} of ${size} paths were delivered`);
    return ns / size;
  };
}

export const THREAD_PROBES: Record<string, Probe> = {
  backlog: {
    operation: "a handle's activation leaves a backlog, through a small queue",
    size: 10_000,
    prepare(size) {
      const queue = new Activations(SMALL_QUEUE);
      const inbox = new SyncActivations(queue, { transport: "shared-memory" });
      const activators = range(size, (id) => connect(inbox, id));
      return draining(queue, size, () => activators.forEach((each) => each.activate()));
    },
  },

  "backlog-of-extensions": {
    operation: "an extension leaves a backlog, through a small queue",
    size: 10_000,
    prepare(extensions) {
      const queue = new Activations(SMALL_QUEUE);
      const inbox = new SyncActivations(queue, { transport: "shared-memory" });
      const activator = new SyncActivator(inbox.share([0], { extensions }).handle);
      const all = range(extensions);
      return draining(queue, extensions, () => activator.activateExtensions(all));
    },
  },
};

for (const transport of TRANSPORTS) {
  THREAD_PROBES[`advance-${transport}`] = amongHandles(
    "`advance` finds nothing",
    transport,
    (_, queue) => queue.advance(),
  );
  THREAD_PROBES[`close-${transport}`] = amongHandles(
    "a handle is shared and closed",
    transport,
    (inbox) => connect(inbox, 0).close(),
  );
  THREAD_PROBES[`revoke-${transport}`] = amongHandles(
    "a handle is shared and revoked",
    transport,
    (inbox) => {
      const { handle } = inbox.share([0]);
      const activator = new SyncActivator(handle);
      inbox.revoke(handle);
      activator.close();
    },
  );
}
