import { checkOptions, hasMethod, wrongType } from "./checks.js";

/** An `AbortSignal`, spelled out so that the declarations need neither DOM nor Node types. */
export interface Signal {
  readonly aborted: boolean;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

/** Checks the options of `call`, and returns the signal among them. */
export function readSignal(
  call: string,
  options: { signal?: Signal | undefined },
): Signal | undefined {
  checkOptions(call, options);
  if ("aborted" in options)
    throw new TypeError(`${call}: pass the signal as an option, { signal }`);
  const { signal } = options;
  if (signal === undefined || hasMethod(signal, "addEventListener")) return signal;
  throw wrongType(call, "signal", "an AbortSignal", signal);
}
