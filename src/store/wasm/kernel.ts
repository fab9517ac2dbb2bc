// The thread's one instance of the kernel, and the one place where its memory grows.

import evaluateLoader from "kernel:loader";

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
  readonly INPUT: { value: number };
  readonly OUTPUT: { value: number };
  readonly PROBE: { value: number };
  readonly STACK: { value: number };
  encodePath(length: number): number;
  decodePath(address: number, floor: number): number;
  segmentBelow(address: number): number;
  pushProbe(record: number): void;
  listKeys(
    frame: number,
    start: number,
    keysEnd: number,
    high: number,
    low: number,
    bytes: number,
  ): number;
  listExtensions(
    frame: number,
    start: number,
    keysEnd: number,
    top: number,
    recordCount: number,
    high: number,
    low: number,
    bytes: number,
  ): number;
  listMore(frame: number, start: number, keysEnd: number, top: number): number;
}

export let kernel: Kernel;

/** The kernel's fixed areas, read once: a Wasm global is slow to read. */
export let addresses: Readonly<Record<"output" | "probe" | "stack", number>>;

/** Linear memory. Growth replaces this view, so never hold it across a callback or a resize. */
export let words: Int32Array;

/** Where `encodePath` reads its segments. Growth replaces this view too. */
export let input: Uint32Array;

function refreshViews(): void {
  const { buffer } = kernel.memory;
  if (buffer === words?.buffer) return;
  words = new Int32Array(buffer);
  input = new Uint32Array(buffer, kernel.INPUT.value);
}

export function instantiateKernel(source: WebAssembly.Module | BufferSource): void {
  const instantiateSync = evaluateLoader();
  // The raw exports: the loader's wrappers nearly triple the cost of a call.
  kernel = instantiateSync(source).instance.exports as unknown as Kernel;
  refreshViews();
  const { OUTPUT, PROBE, STACK } = kernel;
  addresses = { output: OUTPUT.value, probe: PROBE.value, stack: STACK.value };
}

export const resizeBlock: Kernel["resizeBlock"] = (
  start,
  oldBytes,
  newBytes,
  lowBytes,
  highBytes,
) => {
  const address = kernel.resizeBlock(start, oldBytes, newBytes, lowBytes, highBytes);
  refreshViews();
  return address;
};
