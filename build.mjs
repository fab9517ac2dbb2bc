// Builds the package into dist/, and a twin on the debug kernel into build/debug/ for the tests.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

const ENTRIES = ["index", "pure", "workerd"];

function run(tool, ...args) {
  execFileSync(process.execPath, [`node_modules/${tool}`, ...args], { stdio: "inherit" });
}

/** Serves the two imports that src/store/wasm/binary.d.ts declares. */
function kernelPlugin(binary) {
  return {
    name: "kernel",
    setup(plugin) {
      plugin.onResolve({ filter: /^kernel:module$/ }, () => ({
        path: "./kernel.wasm",
        external: true,
      }));
      plugin.onResolve({ filter: /^kernel:base64$/ }, () => ({
        path: "kernel.wasm",
        namespace: "kernel",
      }));
      plugin.onLoad({ filter: /./, namespace: "kernel" }, () => ({
        contents: readFileSync(binary),
        loader: "base64",
      }));
    },
  };
}

async function bundle(target, outdir) {
  const binary = `build/${target}.wasm`;
  run("assemblyscript/bin/asc.js", "--target", target);
  rmSync(outdir, { recursive: true, force: true });
  await build({
    entryPoints: ENTRIES.map((name) => `src/${name}.ts`),
    outdir,
    bundle: true,
    // Shared chunks give every entry the same classes.
    splitting: true,
    format: "esm",
    platform: "neutral",
    target: "es2022",
    // Inlines constants, which the bundler would otherwise leave as variables.
    minifySyntax: true,
    plugins: [kernelPlugin(binary)],
  });
  copyFileSync(binary, `${outdir}/kernel.wasm`);
}

await bundle("release", "dist");
run("typescript/bin/tsc");
copyFileSync("node_modules/assemblyscript/LICENSE", "dist/LICENSE.loader");
if (process.argv.includes("--debug")) await bundle("debug", "build/debug");
