// Builds the package into dist/. With --debug, also a twin on the debug kernel, for the tests.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import { build } from "esbuild";

const ENTRY_POINTS = {
  index: "src/index.ts",
  pure: "src/pure.ts",
  workerd: "src/workerd.ts",
  scheduler: "src/scheduler/index.ts",
  threads: "src/threads/index.ts",
};

const { version }: { version: string } = JSON.parse(readFileSync("package.json", "utf8"));

type Target = "release" | "debug";

/** In this process: starting the compiler takes longer than compiling a second target. */
async function compileKernel(target: Target): Promise<void> {
  const { stdout, stderr } = process;
  const { error } = await asc.main(["--target", target], { stdout, stderr });
  if (error) throw error;
}

function buildDeclarations(): void {
  const tsc = "node_modules/typescript/bin/tsc";
  execFileSync(process.execPath, [tsc, "--project", "src"], { stdio: "inherit" });
}

/** The ES modules. Returns the files that it wrote. */
async function buildModules(target: Target, outdir: string): Promise<string[]> {
  const kernel = `./build/${target}.wasm`;
  await compileKernel(target);
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: ENTRY_POINTS,
    outdir,
    bundle: true,
    format: "esm",
    platform: "neutral",
    target: "es2022",
    sourcemap: true,
    metafile: true,
    // Shared chunks give every entry point the same classes.
    splitting: true,
    // Inlines constants, which the bundler would otherwise leave as variables.
    minifySyntax: true,
    define: { PACKAGE_VERSION: JSON.stringify(version) },
    // The main entry point embeds the kernel as base64, and the one for workerd imports it as a file.
    alias: { "kernel-bytes": kernel },
    loader: { ".wasm": "binary" },
    external: ["./kernel.wasm"],
  });
  cpSync(kernel, `${outdir}/kernel.wasm`);
  return Object.keys(metafile.outputs);
}

/** The same modules, file for file, so the entry points for `require` share their classes too. */
async function buildCommonJs(modules: string[]): Promise<void> {
  await build({
    entryPoints: modules.filter((file) => file.endsWith(".js") && file !== "dist/workerd.js"),
    outdir: "dist/cjs",
    format: "cjs",
    platform: "node",
    sourcemap: true,
  });
  cpSync("dist/types", "dist/cjs/types", { recursive: true });
  writeFileSync("dist/cjs/package.json", JSON.stringify({ type: "commonjs", sideEffects: false }));
}

console.error("Building the kernel and the package, which takes a few seconds...");
const modules = await buildModules("release", "dist");
buildDeclarations();
await buildCommonJs(modules);
cpSync("node_modules/assemblyscript/LICENSE", "dist/LICENSE.loader");
if (process.argv.includes("--debug")) await buildModules("debug", "build/debug");
