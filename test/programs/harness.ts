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

/** Bytes in the JavaScript heap and outside it, linear memory included, after a collection. */
export async function liveBytes() {
  await collect();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** As `liveBytes`, but without linear memory, which holds a Wasm queue's entries. */
export async function heapBytes() {
  await collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Returns the list to which each Wasm instance made from now on adds its memory. */
export function watchMemories() {
  const memories = [];
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...args) {
      super(...args);
      memories.push(this.exports.memory);
    }
  };
  return memories;
}

/** Runs the scenario named on the command line, and prints its result. */
export async function main(scenarios) {
  const [name, ...args] = process.argv.slice(2);
  console.log(JSON.stringify(await scenarios[name](...args)));
}
