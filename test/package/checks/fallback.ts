import { expect, test } from "vitest";
import { runCapped, wasmRunsCapped } from "../../support/address-space.ts";
import { ON_WASM, project, runNode } from "../project.ts";

function onPureStore(fallbackReason) {
  return { ...ON_WASM, main: { ...ON_WASM.main, backend: "js", fallbackReason } };
}

/** What consumer/fallback.js prints. */
const beside = (report) => ({ report, yields: [true, true], sent: [[7], [7]] });

test("under --jitless, it answers, yields and hears a port on the pure store, and says why", () => {
  expect(runNode(["--jitless", "fallback.js"])).toEqual(beside(onPureStore("ReferenceError")));
});

// Only Linux enforces this limit.
test.runIf(process.platform === "linux")(
  "under ulimit -v, it does the same, on the pure store if Node cannot make a Wasm memory there",
  () => {
    const report = wasmRunsCapped() ? ON_WASM : onPureStore("RangeError");
    expect(JSON.parse(runCapped(["fallback.js"], project))).toEqual(beside(report));
  },
);
