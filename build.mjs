// Builds the package into dist/, and a twin on the debug kernel into build/debug/ for the tests.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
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
      plugin.onResolve({ filter: /^kernel:hex$/ }, () => ({
        path: "kernel.wasm",
        namespace: "kernel",
      }));
      plugin.onLoad({ filter: /./, namespace: "kernel" }, () => ({
        // Unlike base64, hexadecimal keeps bytes apart, so it gzips a sixth smaller.
        contents: readFileSync(binary, "hex"),
        loader: "text",
      }));
    },
  };
}

/**
 * Gives the pure entry its own copy of the facade's two hot classes. An engine specializes code to
 * the stores that it has seen, so a shared copy is 8% slower in a program that uses both entries.
 */
const unsharedFacade = {
  name: "unshared-facade",
  setup(plugin) {
    plugin.onResolve({ filter: /\/(queue|ledger)\.js$/ }, (found) => {
      if (!found.importer.endsWith("pure.ts") && !found.pluginData) return undefined;
      return { path: resolve(found.resolveDir, found.path.replace(/js$/, "ts")), suffix: "?pure" };
    });
    plugin.onLoad({ filter: /queue\.ts$/ }, ({ path, suffix }) => ({
      contents: readFileSync(path),
      loader: "ts",
      pluginData: suffix,
    }));
  },
};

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
    plugins: [kernelPlugin(binary), unsharedFacade],
  });
  copyFileSync(binary, `${outdir}/kernel.wasm`);
}

await bundle("release", "dist");
run("typescript/bin/tsc");
copyFileSync("node_modules/assemblyscript/LICENSE", "dist/LICENSE.loader");
if (process.argv.includes("--debug")) await bundle("debug", "build/debug");
