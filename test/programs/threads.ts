import { setImmediate as turn } from "node:timers/promises";
import { Activations } from "activation-queue";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { step } from "../support/queue.ts";
import { newCounters, startSender } from "../support/workers.ts";
import { heapBytes, liveBytes, main } from "./harness.ts";

const queue = new Activations();
const inbox = new SyncActivations(queue, { transport: process.argv[3] });

/** Blocks this thread while a worker floods it. Returns the process's size at the end. */
function sufferFlood(count) {
  const counters = newCounters();
  startSender(inbox, [4, 2], { job: "flood", counters, count });
  Atomics.wait(counters, 1, 0);
  return process.memoryUsage().rss;
}

await main({
  /** The first flood is small, and shows what a worker costs by itself. */
  async flood() {
    const before = sufferFlood(100_000);
    await new Promise((resolve) =>
      process.once("worker", (worker) => worker.once("exit", resolve)),
    );
    step(queue);
    const growth = sufferFlood(10_000_000) - before;
    await queue.park();
    return { growth, delivered: step(queue) };
  },

  async handles() {
    const cycle = async (count) => {
      for (let i = 0; i < count; i++) {
        const activator = new SyncActivator(inbox.share([i % 10]).handle);
        activator.activate();
        activator.close();
        if (i % 100 === 0) await turn();
      }
    };
    await cycle(10_000);
    const before = await liveBytes();
    await cycle(90_000);
    return { growth: (await liveBytes()) - before, delivered: step(queue).length };
  },

  /** Each handle has a path of its own, and ends in one of four ways. */
  async paths() {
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
    await cycle(0, 10_000);
    const before = await liveBytes();
    await cycle(10_000, 60_000);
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

  /** Nothing but the parked inbox holds the process; and once it wakes, nothing does. */
  async alive() {
    const activator = new SyncActivator(inbox.share([1]).handle);
    setTimeout(() => activator.activate(), 100).unref();
    await queue.park();
    return step(queue);
  },
});
