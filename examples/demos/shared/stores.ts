import { Activations as WasmActivations } from "activation-queue";
import type { ActivationQueue, ActivationsOptions } from "activation-queue";
import { Activations as PureActivations } from "activation-queue/pure";

export type Store = "wasm" | "pure";

export function createQueue(store: Store, options?: ActivationsOptions): ActivationQueue {
  return store === "pure" ? new PureActivations(options) : new WasmActivations(options);
}
