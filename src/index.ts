import hex from "kernel:hex";
import { Queue } from "./queue/queue.js";
import type { ActivationsOptions } from "./queue/types.js";
import { bestBackend } from "./store/wasm/backend.js";

export * from "./shared-exports.js";

function decodeKernel(): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = parseInt(hex.slice(2 * i, 2 * i + 2), 16);
  return bytes;
}

/** An activation queue on the Wasm kernel, or on the pure store where Wasm cannot run. */
export class Activations extends Queue {
  constructor(options?: ActivationsOptions) {
    super(bestBackend(decodeKernel), options);
  }
}
