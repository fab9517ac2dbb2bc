// Builds the package into dist/. With --debug, also a twin on the debug kernel, for the tests.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { build } from "esbuild";

const ENTRIES = {
  index: "src/index.ts",
  pure: "src/pure.ts",
  workerd: "src/workerd.ts",
  scheduler: "src/scheduler/index.ts",
  threads: "src/threads/index.ts",
};

/**
 * Members that no user sees, and that no user's minifier may rename. Shortening them keeps the main
 * entry under 12 kB. None may also name a public or built-in member, or a field of a thread handle.
 */
const INTERNAL_NAMES = `
  addLonger addRecord admit attach bytesFor cancel capacityBytes check checkFits child children
  compactRecordsToo count createStore deadline deadlineAfter delay detach drain encode
  encodeInKernel first generation hasArrivals heapIndex high index interceptNextAdd key keyPath
  lease limit listAny low next node output packWord parent probe prune quota readClock recordCount
  recordPath recordsBytes release remove resize search searchInKernel segment setParked setQuota
  sortedKeys steps top trim usedBytes wake`;

/** Takes the bytes most common in Wasm, 0x00 to 0x5f, into the printable range. */
const TEXT_MASK = 0x60;

const FORMAT = { bundle: true, format: "esm", platform: "neutral", target: "es2022" };

function run(tool, ...args) {
  execFileSync(process.execPath, [`node_modules/${tool}`, ...args], { stdio: "inherit" });
}

/**
 * The loader as one function. Evaluating it writes to `Object` and builds a `TextDecoder`, which
 * importing this package must not do.
 */
async function deferredLoader() {
  const contents = `import { instantiateSync } from "@assemblyscript/loader"; use(instantiateSync);`;
  const stdin = { contents, resolveDir: "." };
  const { outputFiles } = await build({ ...FORMAT, stdin, write: false });
  const body = outputFiles[0].text.replace(/^use\(/m, "return (");
  return `export default function () {\n${body}}`;
}

/** Serves the imports that src/store/wasm/generated.d.ts declares. */
function generatedModules(binary) {
  const text = readFileSync(binary).map((byte) => byte ^ TEXT_MASK);
  return {
    name: "generated",
    setup(plugin) {
      plugin.onResolve({ filter: /^kernel:/ }, ({ path }) =>
        path === "kernel:module"
          ? { path: "./kernel.wasm", external: true }
          : { path, namespace: "generated" },
      );
      plugin.onLoad({ filter: /^kernel:text$/, namespace: "generated" }, () => ({
        contents: `export const mask = ${TEXT_MASK}; export default ${JSON.stringify(text.toString("latin1"))}`,
      }));
      plugin.onLoad({ filter: /^kernel:loader$/, namespace: "generated" }, async () => ({
        contents: await deferredLoader(),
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
  mkdirSync(outdir, { recursive: true });
  const { outputFiles } = await build({
    ...FORMAT,
    write: false,
    entryPoints: ENTRIES,
    outdir,
    // Shared chunks give every entry the same classes.
    splitting: true,
    // Inlines constants, which the bundler would otherwise leave as variables.
    minifySyntax: true,
    mangleProps: new RegExp(`^(${INTERNAL_NAMES.trim().split(/\s+/).join("|")})$`),
    plugins: [generatedModules(binary), unsharedFacade],
  });
  for (const { path, text } of outputFiles) {
    // No chunk has side effects, and a user's bundler warns of imports kept only for them.
    writeFileSync(path, text.replaceAll(/^import "\.\/chunk-\w+\.js";\n/gm, ""));
  }
  copyFileSync(binary, `${outdir}/kernel.wasm`);
}

/** Removes the declarations of internal modules: those that no entry's types import. */
function pruneDeclarations() {
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
  const needed = new Set(
    Object.values(exports).flatMap(({ types }) => (types ? resolve(types) : [])),
  );
  for (const file of needed) {
    for (const [, module] of readFileSync(file, "utf8").matchAll(/"(\.[\w./-]+)\.js"/g)) {
      needed.add(resolve(dirname(file), `${module}.d.ts`));
    }
  }
  for (const name of readdirSync("dist/types", { recursive: true })) {
    const file = resolve("dist/types", name);
    if (file.endsWith(".d.ts") && !needed.has(file)) rmSync(file);
  }
}

await bundle("release", "dist");
run("typescript/bin/tsc");
pruneDeclarations();
copyFileSync("node_modules/assemblyscript/LICENSE", "dist/LICENSE.loader");
if (process.argv.includes("--debug")) await bundle("debug", "build/debug");
