import text, { mask } from "kernel:text";
import { Queue } from "./queue/queue.js";
import type { ActivationsOptions } from "./queue/types.js";
import { bestBackend } from "./store/wasm/backend.js";

export * from "./shared-exports.js";

function decodeKernel(): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i) ^ mask;
  return bytes;
}

/** An activation queue on the Wasm kernel, or on the pure store where Wasm cannot run. */
export class Activations extends Queue {
  constructor(options?: ActivationsOptions) {
    super(bestBackend(decodeKernel), options);
  }
}
