import type { ActivationsOptions } from "./queue/options.js";
import { Queue } from "./queue/queue.js";
import { pureBackend } from "./store/pure/pure-store.js";

export * from "./shared-exports.js";

/** An activation queue in plain TypeScript, with the same answers as the main entry point's. */
export class Activations extends Queue {
  constructor(options?: ActivationsOptions) {
    super(pureBackend, options);
  }
}
