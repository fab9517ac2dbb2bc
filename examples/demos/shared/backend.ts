import { Activations as WasmActivations } from "activation-queue";
import type { ActivationQueue, ActivationsOptions } from "activation-queue";
import { Activations as PureActivations } from "activation-queue/pure";
import { byId, setFields, setText } from "./dom.ts";

/** A queue on the store that the page's "Store" control asks for. */
export function createChosenQueue(options?: ActivationsOptions): ActivationQueue {
  const isPure = byId<HTMLSelectElement>("store").value === "pure";
  return isPure ? new PureActivations(options) : new WasmActivations(options);
}

/** Says which store `queue` really got, and why, if Wasm could not run. */
export function showBackend({ backend, fallbackReason }: ActivationQueue): void {
  setText(byId("backend"), backend === "wasm" ? "Wasm kernel" : "Pure store");
  byId("fallback").hidden = fallbackReason === undefined;
  setFields(byId("fallback"), { reason: String(fallbackReason ?? "") });
}
