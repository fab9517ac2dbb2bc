import { readFileSync } from "node:fs";
import { basename, dirname, join, posix, relative, resolve, sep } from "node:path";
import { publint } from "publint";
import { expect, test } from "vitest";
import { run } from "../install.ts";
import {
  ENTRIES,
  WITHOUT_REQUIRE_ESM,
  bundle,
  installed,
  project,
  runTool,
  tarball,
} from "../project.ts";

const LICENSES = ["LICENSE", "dist/LICENSE.loader"];

const isDeclaration = (file) => file.endsWith(".d.ts");

/** Pages, and the programs to copy. manual.ts checks those. */
const isManual = (file) => /^(docs|examples\/patterns)\/|\.md$|\/scheduled-graph\.ts$/.test(file);

function packedFiles() {
  // By its name alone: GNU tar takes the drive of a Windows path for a host.
  const listing = run("tar", ["-tzf", basename(tarball)], dirname(tarball))
    .trim()
    .split(/\r?\n/);
  return listing.map((file) => posix.relative("package", file)).sort();
}

/** Those of `files` that belong to the package, by their paths inside it, with forward slashes. */
function ownFiles(files) {
  const paths = files.map((file) => relative(installed, resolve(project, file)));
  return paths
    .filter((path) => !path.startsWith(".."))
    .map((path) => path.replaceAll(sep, "/"))
    .sort();
}

async function importGraph(entries, conditions = []) {
  const contents = entries.map((entry, i) => `export * as entry${i} from "${entry}";`).join("\n");
  const options = { conditions, metafile: true, loader: { ".wasm": "binary" } };
  const { metafile } = await bundle(contents, options);
  return ownFiles(Object.keys(metafile.inputs));
}

/** What a loader that takes only CommonJS reads. */
async function requireGraph(entries) {
  const contents = entries.map((entry) => `require("${entry}");`).join("\n");
  // Naming any conditions turns off esbuild's own `module`.
  const { metafile } = await bundle(contents, { conditions: [], metafile: true });
  return ownFiles(Object.keys(metafile.inputs));
}

test("publint has nothing to say about the tarball, not even a suggestion", async () => {
  const bytes = new Uint8Array(readFileSync(tarball));
  const { messages } = await publint({ pack: { tarball: bytes.buffer }, strict: true });
  expect(messages).toEqual([]);
});

test("arethetypeswrong finds types for every entry, and no problem under any resolution", () => {
  const report = runTool("attw", tarball, "--format", "ascii");
  for (const entry of ENTRIES) expect(report).toContain(`"${entry}"`);
});

test("the tarball holds its licenses and source maps, and no code that an entry does not import", async () => {
  const code = [
    ...(await importGraph(ENTRIES)),
    ...(await importGraph(ENTRIES, ["workerd"])),
    ...(await requireGraph(ENTRIES)),
  ];
  const maps = code.filter((file) => file.endsWith(".js")).map((file) => `${file}.map`);
  const needed = new Set(["package.json", "dist/cjs/package.json", ...LICENSES, ...code, ...maps]);
  const packed = packedFiles().filter((file) => !isDeclaration(file) && !isManual(file));
  expect(packed).toEqual([...needed].sort());
});

test.each([
  ["module", 'import { Activations } from "activation-queue";'],
  ["commonjs", 'const { Activations } = require("activation-queue");'],
])("a stack trace leads to the TypeScript (%s)", (type, load) => {
  const script = `${load}
    try { new Activations().activate([-1]) } catch (error) { console.log(error.stack) }`;
  const flags = ["--enable-source-maps", ...WITHOUT_REQUIRE_ESM, `--input-type=${type}`];
  const stack = run(process.execPath, [...flags, "--eval", script], project);
  expect(stack.replaceAll(sep, "/")).toMatch(
    /node_modules\/activation-queue\/src\/queue\/queue\.ts:\d+/,
  );
});

test("only the main entry's import graph holds Wasm", async () => {
  const binary = readFileSync(join(installed, "dist/kernel.wasm"));
  const holdsWasm = (file) => {
    const text = readFileSync(join(installed, file), "utf8");
    // However it is encoded, an inlined kernel makes a line at least half as long as itself.
    const inlinesKernel = text.split("\n").some((line) => line.length > binary.length / 2);
    return file.endsWith(".wasm") || text.includes("WebAssembly") || inlinesKernel;
  };
  for (const conditions of [[], ["workerd"]]) {
    const found = [];
    for (const entry of ENTRIES) {
      if ((await importGraph([entry], conditions)).some(holdsWasm)) found.push(entry);
    }
    expect(found).toEqual(["activation-queue"]);
  }
});
