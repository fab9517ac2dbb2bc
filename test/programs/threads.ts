import { once } from "node:events";
import { setImmediate as turn } from "node:timers/promises";
import { Activations } from "activation-queue";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { step } from "../support/queue.ts";
import { newCounters, startSender } from "../support/workers.ts";
import { heapBytes, liveBytes, main } from "./harness.ts";

const queue = new Activations();
const inbox = new SyncActivations(queue, { transport: process.argv[3] });

/** Blocks this thread while a worker floods it. Returns the process's size then, and the worker. */
function sufferFlood(count) {
  const counters = newCounters();
  const worker = startSender(inbox, [4, 2], { job: "flood", counters, count });
  Atomics.wait(counters, 1, 0);
  return { rss: process.memoryUsage().rss, worker };
}

await main({
  /** The first flood is small, and shows what a worker costs by itself. */
  async flood(_, count) {
    const first = sufferFlood(100_000);
    await once(first.worker, "exit");
    step(queue);
    const growth = sufferFlood(Number(count)).rss - first.rss;
    await queue.park();
    return { growth, delivered: step(queue) };
  },

  async handles(_, total) {
    const cycle = async (count) => {
      for (let i = 0; i < count; i++) {
        const activator = new SyncActivator(inbox.share([i % 10]).handle);
        activator.activate();
        activator.close();
        if (i % 100 === 0) await turn();
      }
    };
    await cycle(total / 10);
    const before = await liveBytes();
    await cycle(total - total / 10);
    return { growth: (await liveBytes()) - before, delivered: step(queue).length };
  },

  /** Each handle has a path of its own, and ends in one of four ways. */
  async paths(_, total) {
    let delivered = 0;
    const cycle = async (from, to) => {
      for (let i = from; i < to; i++) {
        const { handle } = inbox.share([i]);
        const activator = new SyncActivator(handle);
        if (i & 1) activator.activate();
        if (i & 2) inbox.revoke(handle);
        activator.close();
        if (i % 100 < 99) continue;
        await turn();
        delivered += step(queue).length;
      }
    };
    await cycle(0, total / 6);
    const before = await liveBytes();
    await cycle(total / 6, Number(total));
    const growth = (await liveBytes()) - before;
    return { growth, delivered: delivered + step(queue).length };
  },

  /** Bits that each extension costs, the owner's end and the sender's together. */
  async extensionBits() {
    const [handles, extensions] = [8, 2 ** 24];
    const open = () => new SyncActivator(inbox.share([0], { extensions }).handle);
    const activators = [open()];
    const before = await heapBytes();
    for (let i = 0; i < handles; i++) activators.push(open());
    const bytes = (await heapBytes()) - before;
    for (const activator of activators) activator.close();
    return (8 * bytes) / (handles * extensions);
  },

  /** The handles are kept, as a pool that has yet to start its workers keeps them. */
  async unopened() {
    const before = await heapBytes();
    const handles = Array.from({ length: 20 }, () => inbox.share([0], { extensions: 2 ** 22 }));
    for (const { handle } of handles) inbox.revoke(handle);
    const left = (await heapBytes()) - before;
    for (const { transfer } of handles) transfer[0].close();
    return left;
  },

  /** Nothing but the parked inbox holds the process; and once it wakes, nothing does. */
  async alive() {
    const activator = new SyncActivator(inbox.share([1]).handle);
    setTimeout(() => activator.activate(), 100).unref();
    await queue.park();
    return step(queue);
  },
});
