// The main entry point, under the `workerd` export condition. workerd refuses to compile bytes at run
// time, but takes an imported module.

import kernelModule from "./kernel.wasm";
import type { ActivationsOptions } from "./queue/options.js";
import { Queue } from "./queue/queue.js";
import { bestBackend } from "./store/wasm/backend.js";

export * from "./shared-exports.js";

export class Activations extends Queue {
  constructor(options?: ActivationsOptions) {
    super(bestBackend(kernelModule), options);
  }
}
