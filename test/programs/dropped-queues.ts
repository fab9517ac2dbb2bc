import { range } from "../support/paths.ts";
import { collect, load, main, watchMemories } from "./harness.ts";
import { setImmediate as turn } from "node:timers/promises";

const memories = watchMemories();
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

async function bufferBytes() {
  await collect();
  return process.memoryUsage().arrayBuffers;
}

await main({
  /** Drops queues of one size until they have held `mebibytes` in all. Nothing forces a collection. */
  async drop(kibibytes, mebibytes) {
    for (let held = 0; held < mebibytes * 2 ** 20; await turn()) {
      held += queueOf(Number(kibibytes)).stats().bytes;
    }
    return { linearBytes: memories[0].buffer.byteLength };
  },

  /** The bytes of array buffers beside a small queue, beside a large one, and once it is disposed. */
  async ballast() {
    const before = await bufferBytes();
    const queues = [queueOf(8000)];
    const small = (await bufferBytes()) - before;
    queues.push(queueOf(80_000));
    const large = (await bufferBytes()) - before;
    const blockBytes = queues[0].stats().bytes + queues[1].stats().bytes;
    queues[1].dispose();
    return { small, large, blockBytes, disposed: (await bufferBytes()) - before };
  },
});
