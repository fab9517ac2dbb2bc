import { hasMethod, wrongType } from "../common/checks.js";

/** Anything that can be woken: an `Activator`, an `Operator`, a `SyncActivator` or your own. */
export interface Activatable {
  activate(): unknown;
}

export function checkActivatable(call: string, activator: Activatable): void {
  if (!hasMethod(activator, "activate")) {
    throw wrongType(call, "activator", "an object with an activate() method", activator);
  }
}
