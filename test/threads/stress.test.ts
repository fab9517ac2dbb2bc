import { once } from "node:events";
import { setImmediate as turn } from "node:timers/promises";
import { Activations } from "activation-queue";
import { SyncActivations } from "activation-queue/threads";
import { describe, expect, test } from "vitest";
import { letMessagesLand } from "../support/host.ts";
import { range } from "../support/paths.ts";
import { step } from "../support/queue.ts";
import { sized } from "../support/sizes.ts";
import { TRANSPORTS, newCounters, startSender } from "../support/workers.ts";

const EXTENSIONS = 1500;
const CALLS = sized(300, 3000);

const sharedVersions = () => new Int32Array(new SharedArrayBuffer(4 * EXTENSIONS));

const ENDINGS = {
  close: (inbox) => inbox.close(),
  revoke: (inbox, worker) => inbox.revoke(worker.handle),
  terminate: (_, worker) => worker.terminate(),
};

describe.each(TRANSPORTS)("%s", (transport) => {
  test.each(
    Object.keys(ENDINGS).flatMap((ending) => [
      [ending, 2 ** 30],
      [ending, 1024],
    ]),
  )(
    "each operator sees the last version that was accepted, when %s stops busy workers at %i bytes",
    async (ending, maxBytes) => {
      const queue = new Activations({ maxBytes });
      const inbox = new SyncActivations(queue, { transport });
      const senders = range(2, (index) => {
        const shared = {
          versions: sharedVersions(),
          accepted: sharedVersions(),
          counters: newCounters(),
        };
        const job = { job: "extend", extensions: EXTENSIONS, count: index, ...shared };
        const worker = startSender(inbox, [index], job);
        return { ...shared, worker, exit: once(worker, "exit"), seen: new Int32Array(EXTENSIONS) };
      });
      const runStep = () => {
        queue.advance();
        senders.forEach(({ seen, versions }, index) =>
          queue.forExtensions([index], (segment) => (seen[segment] = versions[segment])),
        );
      };

      while (senders.some(({ counters }) => Atomics.load(counters, 0) < CALLS)) {
        await queue.park();
        runStep();
        await turn();
      }
      for (const { worker } of senders) ENDINGS[ending](inbox, worker);
      runStep();
      await Promise.all(senders.map(({ exit }) => exit));
      await letMessagesLand();
      while (queue.hasPending) runStep();

      for (const { seen, accepted } of senders) {
        expect(Math.max(...accepted)).toBeGreaterThanOrEqual(CALLS);
        expect(range(EXTENSIONS).filter((segment) => seen[segment] < accepted[segment])).toEqual(
          [],
        );
      }
      inbox.close();
    },
  );
});

test("a worker that crashes with an activation unsent on its port still has it delivered", async () => {
  const queue = new Activations();
  const inbox = new SyncActivations(queue, { transport: "message-port" });
  const counters = newCounters();
  const exit = once(startSender(inbox, [1], { job: "crash", counters }), "exit");
  await queue.park();
  expect(step(queue)).toEqual([[1]]);
  const parked = queue.park();
  Atomics.store(counters, 1, 1);
  Atomics.notify(counters, 1);
  await parked;
  expect([step(queue), await exit]).toEqual([[[1]], [1]]);
});
