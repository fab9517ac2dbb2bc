import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import { ON_WASM, bundle, project, runNode, scratch, tools } from "../project.ts";

const MAX_GZIPPED_BYTES = 29_000;

// Each bundle is written outside the project, where it cannot fall back on node_modules.

test.each([false, true])(
  "esbuild bundles it with no setting and no warning, and the bundle runs (minified: %s)",
  async (minify) => {
    const outfile = join(scratch, "esbuild/program.js");
    const entryPoints = [join(project, "program.js")];
    const { warnings } = await esbuild.build({ entryPoints, outfile, bundle: true, minify });
    expect(warnings).toEqual([]);
    expect(runNode([outfile])).toEqual(ON_WASM);
  },
);

test("Vite bundles it into one file with no setting and no warning, and the bundle runs", async () => {
  // Under vitest's NODE_ENV, Vite makes a development build and holds back some warnings.
  vi.stubEnv("NODE_ENV", "production");
  onTestFinished(() => vi.unstubAllEnvs());
  const outDir = join(scratch, "vite");
  const warnings = [];
  const warn = (message) => warnings.push(message);
  await vite.build({
    root: project,
    configFile: false,
    logLevel: "warn",
    customLogger: { ...vite.createLogger("silent"), warn, warnOnce: warn, error: warn },
    build: { outDir, emptyOutDir: true, rolldownOptions: { input: join(project, "program.js") } },
  });
  expect(warnings).toEqual([]);
  const files = readdirSync(join(outDir, "assets"));
  expect(files).toHaveLength(1);
  expect(runNode([join(outDir, "assets", files[0])])).toEqual(ON_WASM);
});

test("webpack bundles it with no setting and no warning, and the bundle runs", async () => {
  const folder = join(scratch, "webpack");
  const webpack = promisify(createRequire(join(tools, "package.json"))("webpack"));
  const entry = join(project, "program.js");
  const { compilation } = await webpack({ mode: "production", entry, output: { path: folder } });
  expect([...compilation.errors, ...compilation.warnings]).toEqual([]);
  expect(readdirSync(folder)).toEqual(["main.js"]);
  expect(runNode([join(folder, "main.js")])).toEqual(ON_WASM);
});

test("Activations, kernel included, is at most 29,000 bytes minified and gzipped", async ({
  annotate,
}) => {
  const contents = `export { Activations } from "activation-queue";`;
  const { outputFiles } = await bundle(contents, { minify: true });
  const { length } = gzipSync(outputFiles[0].contents);
  await annotate(`${length} bytes`);
  expect(length).toBeLessThanOrEqual(MAX_GZIPPED_BYTES);
});
