// The thread's one instance of the kernel, and the one place where its memory grows.

import {
  ANSWER_SEGMENTS,
  CHUNK_SEGMENTS,
  CURSOR_WORDS,
  MAX_SEGMENTS,
} from "../../../assembly/shared.js";
import { noteBlockBytes } from "./ballast.js";

/** The exports of assembly/index.ts. The compiler writes their declarations. */
type Kernel = typeof import("../../../build/release.js");

export let kernel: Kernel;

/** The kernel's fixed areas, read once: a Wasm global is slow to read. */
export let addresses: Readonly<Record<"probe" | "room" | "scratch" | "stack", number>>;

/** Linear memory. Growth replaces this view, so never hold it across a callback or a resize. */
export let words: Int32Array;

/** Where `encodePath` reads its segments. Growth replaces this view too. */
export let input: Uint32Array;

/** Where many segments cross at once. Growth replaces this view too. */
export let chunk: Uint32Array;

/** Where `extensions` finds its segments. Growth replaces this view too. */
export let answer: Uint32Array;

function refreshViews(): void {
  const { buffer } = kernel.memory;
  if (buffer === words?.buffer) return;
  words = new Int32Array(buffer);
  input = new Uint32Array(buffer, kernel.INPUT.value, MAX_SEGMENTS);
  chunk = new Uint32Array(buffer, kernel.CHUNK.value, CHUNK_SEGMENTS);
  answer = new Uint32Array(buffer, kernel.SCRATCH.value + (CURSOR_WORDS << 2), ANSWER_SEGMENTS);
}

/** The loader is not imported: evaluating it writes to `Object`, and an import must have no side effects. */
function findLoader(): ReturnType<typeof require> | undefined {
  try {
    return require("./loader.js");
  } catch {
    // It needs a `TextDecoder`, which jsdom and AudioWorklets lack, and an `Object` that is not
    // frozen. The kernel needs it only to report a debug build's failed assertions.
    return undefined;
  }
}

export function instantiateKernel(source: WebAssembly.Module | Uint8Array<ArrayBuffer>): void {
  // Linear memory is always little-endian, but its views have the host's byte order.
  if (new Uint8Array(Uint16Array.of(1).buffer)[0] !== 1) {
    throw new Error("the Wasm store cannot run on a big-endian host");
  }
  const module = ArrayBuffer.isView(source) ? new WebAssembly.Module(source) : source;
  const instance =
    findLoader()?.instantiateSync(module).instance ?? new WebAssembly.Instance(module);
  // The raw exports: the loader's wrappers nearly triple the cost of a call.
  kernel = instance.exports as unknown as Kernel;
  kernel.seedHash(Math.random() * 2 ** 32, Math.random() * 2 ** 32);
  refreshViews();
  const { PROBE, ROOM, SCRATCH, STACK } = kernel;
  addresses = { probe: PROBE.value, room: ROOM.value, scratch: SCRATCH.value, stack: STACK.value };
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
  if (address !== 0 || newBytes === 0) noteBlockBytes(newBytes - oldBytes);
  return address;
};
