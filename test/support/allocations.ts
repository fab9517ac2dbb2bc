// Makes the allocation of typed arrays fail on request.

import { expect, vi } from "vitest";

const KINDS = ["Int32Array", "Uint32Array", "Float64Array"];

/** Calls `action`, in which the new typed arrays whose numbers `fails` picks throw. Counts them all. */
function withFailures(fails, action) {
  let count = 0;
  const construct = (Kind, args) => {
    if (typeof args[0] === "number" && fails(count++))
      throw new RangeError("Array buffer allocation failed");
    return new Kind(...args);
  };
  for (const kind of KINDS) vi.stubGlobal(kind, new Proxy(globalThis[kind], { construct }));
  try {
    action();
    return count;
  } finally {
    vi.unstubAllGlobals();
  }
}

export const withNoMemory = (action) => withFailures(() => true, action);

/**
 * `prepare` sets a scene, and returns `[act, check]`. This runs `act` once for each typed array that it
 * allocates: with that one failing, and again with all from that one on. Then `check` has memory again.
 */
export function failEachAllocation(prepare) {
  const run = (fails) => {
    const [act, check] = prepare();
    const count = withFailures(fails, act);
    check();
    return count;
  };
  const total = run(() => false);
  expect(total).toBeGreaterThan(0);
  for (let turn = 0; turn < total; turn++) {
    run((index) => index === turn);
    run((index) => index >= turn);
  }
}
