import { hasMethod, wrongType } from "./checks.js";

/** An `AbortSignal`, spelled out so that the declarations need neither DOM nor Node types. */
export interface Signal {
  readonly aborted: boolean;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

export function checkSignal(call: string, signal: Signal | undefined): void {
  if (signal !== undefined && !hasMethod(signal, "addEventListener")) {
    throw wrongType(call, "signal", "an AbortSignal", signal);
  }
}
