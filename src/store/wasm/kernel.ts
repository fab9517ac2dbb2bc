// The thread's one instance of the kernel, and the one place where its memory grows.

declare const require: (file: "./loader.js") => typeof import("./loader.js");

/** The exports of assembly/index.ts, which documents them. */
interface Kernel {
  readonly memory: WebAssembly.Memory;
  resizeBlock(
    start: number,
    oldBytes: number,
    newBytes: number,
    lowBytes: number,
    highBytes: number,
  ): number;
  compactKeys(start: number, sorted: number, count: number): number;
  compactRecords(index: number, top: number, count: number): number;
  seekKey(start: number, count: number, hint: number, high: number, low: number): number;
  skipKeys(start: number, count: number, from: number, bytes: number): number;
  probeTop(): number;
  findRecord(index: number, top: number, count: number, bytes: number): number;
  skipRecords(index: number, top: number, count: number, from: number, bytes: number): number;
}

export let kernel: Kernel;

/** Linear memory. Growth replaces this view, so never hold it across a callback or a resize. */
export let memory: DataView;

export function instantiateKernel(source: WebAssembly.Module | BufferSource): void {
  // The raw exports: the loader's wrappers nearly triple the cost of a call.
  kernel = require("./loader.js").instantiateSync(source).instance.exports as unknown as Kernel;
  memory = new DataView(kernel.memory.buffer);
}

export const resizeBlock: Kernel["resizeBlock"] = (
  start,
  oldBytes,
  newBytes,
  lowBytes,
  highBytes,
) => {
  const address = kernel.resizeBlock(start, oldBytes, newBytes, lowBytes, highBytes);
  const { buffer } = kernel.memory;
  if (buffer !== memory.buffer) memory = new DataView(buffer);
  return address;
};
