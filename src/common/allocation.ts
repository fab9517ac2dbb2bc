// Running out of room. A call that may allocate does so before it changes anything, so that it can
// refuse, or do without, and leave everything as it was.

import { checkStack } from "./stack.js";

/** A queue has no room for an activation or a timer. Everything it accepted is still delivered. */
export class CapacityError extends Error {
  override name = "CapacityError";
}

export function outOfMemory(call: string): CapacityError {
  return new CapacityError(`${call}: memory has run out`);
}

/** Returns what `allocate` makes, or `undefined` if there is no memory for it. */
export function tryAllocate<T>(allocate: () => T): T | undefined {
  try {
    return allocate();
  } catch {
    // If it was the stack that ran out, this throws that error again.
    checkStack();
    return undefined;
  }
}

/** Fills `target` from the start of `source`, as far as both go, and returns it. */
export function copyInto<T extends Int32Array | Float64Array>(target: T, source: T): T {
  target.set(source.subarray(0, target.length));
  return target;
}
