import { setImmediate as turn } from "node:timers/promises";
import { range } from "../support/paths.ts";
import { collect, linearBytes, load, main } from "./harness.ts";

const { Activations } = await load("wasm");

/** Under this prefix an entry takes a kibibyte, so a block fills at the speed of a copy. */
const PREFIX = range(201, () => 2 ** 31);

function queueOf(kibibytes) {
  const queue = new Activations({ growthFactor: Infinity });
  queue.activateExtensions(
    PREFIX,
    new Uint32Array(kibibytes).map((_, index) => index),
  );
  return queue;
}

/** Node 20 does not show resizable buffers under `arrayBuffers`, so they are counted here. */
const buffers = [];
globalThis.ArrayBuffer = new Proxy(ArrayBuffer, {
  construct(Kind, args) {
    const buffer = new Kind(...args);
    buffers.push(new WeakRef(buffer));
    return buffer;
  },
});

async function bufferBytes() {
  await collect();
  return buffers.reduce((sum, each) => sum + (each.deref()?.byteLength ?? 0), 0);
}

await main({
  /** Drops queues of 8 MiB until they have held 3 GiB in all. Nothing forces a collection. */
  async drop() {
    for (let held = 0; held < 3 * 2 ** 30; await turn()) held += queueOf(8192).stats().bytes;
    return linearBytes();
  },

  /** Drops queues of 16 MiB with no turn for finalizers, and then lets them be freed. */
  async budget(host) {
    if (host === "without finalizers") delete globalThis.FinalizationRegistry;
    const queues = [];
    let queue;
    while ((queue = queueOf(16_384)).backend === "wasm") queues.push(queue);
    const mibHeld = queues.reduce((sum, each) => sum + each.stats().bytes, 0) / 2 ** 20;
    queue.advance();
    if (host === "without finalizers") for (const each of queues) each.dispose();
    queues.length = 0;
    await collect();
    return {
      mibHeld,
      reason: String(queue.fallbackReason),
      delivered: queue.extensions(PREFIX).length,
      afterwards: new Activations().backend,
    };
  },

  /** How much more is resident once queues hold 300 MiB, in a process that has freed many buffers. */
  async resident() {
    // Under glibc, these leave a free stretch of heap that has never been touched.
    let freed = range(6000, () => Buffer.allocUnsafeSlow(100_000));
    const pins = [freed.pop(), ...range(500, () => Buffer.allocUnsafeSlow(100_000))];
    freed = undefined;
    await collect();
    const before = process.memoryUsage.rss();
    const queues = range(300, () => queueOf(1024));
    const blockBytes = queues.reduce((sum, queue) => sum + queue.stats().bytes, 0);
    return { growth: process.memoryUsage.rss() - before, blockBytes, pins: pins.length };
  },

  /** The bytes of array buffers beside queues that hold 8 MiB, then 80 MiB more, then 8 again. */
  async ballast() {
    const before = await bufferBytes();
    const bystander = queueOf(8192);
    const rounds = [];
    for (const kibibytes of [64, 81_920]) {
      const few = (await bufferBytes()) - before;
      const queues = range(81_920 / kibibytes, () => queueOf(kibibytes));
      const many = (await bufferBytes()) - before;
      const blockBytes = [bystander, ...queues].reduce(
        (sum, queue) => sum + queue.stats().bytes,
        0,
      );
      for (const queue of queues) queue.dispose();
      rounds.push({ few, many, blockBytes, disposed: (await bufferBytes()) - before });
    }
    return rounds;
  },
});
