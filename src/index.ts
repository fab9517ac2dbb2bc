import kernelBytes from "kernel-bytes";
import type { ActivationsOptions } from "./queue/options.js";
import { Queue } from "./queue/queue.js";
import { bestBackend } from "./store/wasm/backend.js";

export * from "./shared-exports.js";

/** An activation queue on the Wasm kernel, or on the pure store where Wasm cannot run. */
export class Activations extends Queue {
  constructor(options?: ActivationsOptions) {
    super(bestBackend(kernelBytes), options);
  }
}
