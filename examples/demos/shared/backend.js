import { Activations as WasmActivations } from "activation-queue";
import { Activations as PureActivations } from "activation-queue/pure";
import { byId, setFields, setText } from "./dom.js";

/** The class that the page's "Store" control asks for. Both have the same interface. */
export function chosenActivations() {
  return byId("store").value === "pure" ? PureActivations : WasmActivations;
}

/** Says which store `queue` really got, and why, if Wasm could not run. */
export function showBackend({ backend, fallbackReason }) {
  setText(byId("backend"), backend === "wasm" ? "Wasm kernel" : "Pure store");
  byId("fallback").hidden = fallbackReason === undefined;
  setFields(byId("fallback"), { reason: String(fallbackReason ?? "") });
}
