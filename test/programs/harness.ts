// What the programs in this folder share. Each runs in its own process: `node file scenario args`.

import { setImmediate as turn } from "node:timers/promises";

export const load = (entry) =>
  import(entry === "pure" ? "activation-queue/pure" : "activation-queue");

/** Collects garbage and lets finalizers run. */
export async function collect() {
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await turn();
  }
}

/** The memory of each Wasm instance that was made after this module was imported. */
export const memories = [];

if (globalThis.WebAssembly) {
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...args) {
      super(...args);
      if (this.exports.memory) memories.push(this.exports.memory);
    }
  };
}

/** The size of all those memories together. */
export const linearBytes = () => memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);

/**
 * Bytes in the JavaScript heap, in array buffers and in linear memory, garbage included.
 * `external` will not do for the last two: Node 26 leaves grown linear memory out of it.
 */
export function usedBytes() {
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers + linearBytes();
}

/** `usedBytes` after a collection. */
export async function liveBytes() {
  await collect();
  return usedBytes();
}

/** As `liveBytes`, but without linear memory, which holds a Wasm queue's entries. */
export const heapBytes = async () => (await liveBytes()) - linearBytes();

/** Runs the scenario named on the command line, and prints its result. */
export async function main(scenarios) {
  const [name, ...args] = process.argv.slice(2);
  console.log(JSON.stringify(await scenarios[name](...args)));
}
