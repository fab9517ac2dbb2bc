// The "Store" control, and the badge that says which store runs.

import type { ActivationQueue } from "activation-queue";
import { byId, find, setFields, setText } from "./dom.ts";
import type { Store } from "./stores.ts";

export type Backend = Pick<ActivationQueue, "backend" | "fallbackReason">;

const control = byId<HTMLSelectElement>("store");

export function chosenStore(): Store {
  return control.value as Store;
}

/** Says which store a queue really got. Once Wasm has failed, the control stops offering it. */
export function showBackend({ backend, fallbackReason }: Backend): void {
  setText(byId("backend"), backend === "wasm" ? "Wasm kernel" : "Pure store");
  const wasm = find<HTMLOptionElement>('[value="wasm"]', control);
  if (fallbackReason === undefined || wasm.disabled) return;
  wasm.disabled = true;
  setText(wasm, "Wasm (cannot run here)");
  control.value = "pure";
  setFields(byId("fallback"), { reason: String(fallbackReason) });
  byId("fallback").hidden = false;
}
