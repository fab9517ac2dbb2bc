// One thread handle for many operators, against a handle for each.

import { Activations } from "activation-queue";
import { SyncActivations, SyncActivator, type TransportName } from "activation-queue/threads";
import { keyed, mapValues, range } from "../collections.ts";
import {
  bytesKeptBy,
  nsEach,
  nsSince,
  quantile,
  raceSelfTimed,
  type SelfTimed,
} from "../measure.ts";
import { seeded } from "../random.ts";
import type { Cases, Row } from "../results.ts";
import { TRANSPORTS } from "../threads/transports.ts";

const WORKERS = 4;
const OPERATORS = 50_000;
const RAISED = 10;

/** Each makes both ends of the handles with which every worker could wake every operator. */
const SET_UPS = {
  "4 handles of 50,000 extensions": (inbox: SyncActivations) =>
    range(WORKERS, () => new SyncActivator(inbox.share([0], { extensions: OPERATORS }).handle)),
  "200,000 single handles": (inbox: SyncActivations) =>
    range(WORKERS * OPERATORS, (i) => new SyncActivator(inbox.share([0, i % OPERATORS]).handle)),
};

/** On shared memory only: single handles on message ports would take 200,000 channels. */
async function setUp(): Promise<Row[]> {
  const open = (): SyncActivations =>
    new SyncActivations(new Activations(), { transport: "shared-memory" });
  const tasks = mapValues(SET_UPS, (share) => () => {
    const inbox = open();
    const ns = nsEach(1, () => share(inbox));
    inbox.close();
    return ns;
  });
  // Weighed first: garbage from the race is freed late, and would be taken off the small figure.
  const bytes: Record<string, number> = {};
  for (const [handles, share] of Object.entries(SET_UPS)) {
    const inbox = open();
    bytes[handles] = await bytesKeptBy(() => [inbox, share(inbox)]);
  }
  return Object.entries(await raceSelfTimed(tasks, 3)).map(([handles, ns]) => ({
    handles,
    "ms to set up": ns / 1e6,
    "KiB held": bytes[handles] / 1024,
  }));
}

/**
 * The median time of an `advance()` that finds ten extensions raised. A port's message is read
 * before that call, so there the wait for it is timed too.
 */
function advancing(transport: TransportName, extensions: number): SelfTimed {
  const queue = new Activations();
  const inbox = new SyncActivations(queue, { transport });
  const activator = new SyncActivator(inbox.share([0], { extensions }).handle);
  const below = seeded(1);
  const stride = extensions / RAISED;
  return async () => {
    const samples: number[] = [];
    while (samples.length < 2000) {
      activator.activateExtensions(range(RAISED, (i) => i * stride + below(stride)));
      const start = performance.now();
      if (transport === "message-port") await queue.park();
      queue.advance();
      samples.push(nsSince(start));
      if (queue.stats().active !== RAISED) throw new Error("an extension was not delivered");
    }
    return quantile(samples, 0.5);
  };
}

export const cases: Cases = {
  "set-up": setUp,
  ...keyed(TRANSPORTS, (transport) => async () => {
    const tasks = { few: advancing(transport, 1e3), many: advancing(transport, 1e6) };
    const { few, many } = await raceSelfTimed(tasks, 6);
    return [{ transport, "ns among 1,000": few, "ns among 1,000,000": many, growth: many / few }];
  }),
};
