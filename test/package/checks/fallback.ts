import { expect, test } from "vitest";
import { run } from "../install.ts";
import { ON_WASM, project, runNode } from "../project.ts";

function onPureStore(fallbackReason) {
  return { ...ON_WASM, main: { ...ON_WASM.main, backend: "js", fallbackReason } };
}

test("under --jitless, it gives the same answers on the pure store, and says why", () => {
  expect(runNode(["--jitless", "program.js"])).toEqual(onPureStore("ReferenceError"));
});

// Only Linux enforces this limit.
test.runIf(process.platform === "linux")(
  "under ulimit -v 4000000, it gives the same answers on the pure store, and says why",
  () => {
    const script = 'ulimit -v 4000000 && exec "$0" program.js';
    const output = run("sh", ["-c", script, process.execPath], project);
    expect(JSON.parse(output)).toEqual(onPureStore("RangeError"));
  },
);
