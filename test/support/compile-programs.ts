// Compiles test/programs/ into build/programs/, once a run of vitest. Stripping types in each child
// process would take longer than most scenarios, and Node's own stripping needs Wasm.

import { build } from "esbuild";
import { ROOT } from "./host.ts";

export async function setup() {
  await build({
    absWorkingDir: ROOT,
    entryPoints: ["test/programs/*.ts", { in: "examples/replay/main.ts", out: "replay-main" }],
    // As deep as the sources, so a path from `import.meta.url` to the root still holds.
    outdir: "build/programs",
    outbase: "test/programs",
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
    external: ["./build/*"],
  });
}
