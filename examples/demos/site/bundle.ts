import { readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const DEMOS = fileURLToPath(new URL("..", import.meta.url));
const PROJECT = join(DEMOS, "../..");

const BUNDLED = [
  "shared/style.css",
  "shared/watchdog.ts",
  "storm/main.ts",
  "storm/thread.ts",
  "storm/worker.ts",
  "live-queries/main.ts",
];
const COPIED = ["index.html", "shared/icon.svg", "storm/index.html", "live-queries/index.html"];

/** The licences of the code that ends up in the bundles. */
const LICENCES = {
  "activation-queue": "LICENSE",
  "@assemblyscript/loader": "dist/LICENSE.loader",
  "@tanstack/db-ivm": "node_modules/@tanstack/db-ivm/LICENSE",
  uplot: "node_modules/uplot/LICENSE",
};

/** Each file's contents, by its relative URL. */
export type Site = Map<string, string | Uint8Array>;

/** Builds the whole site in memory. */
export async function bundleSite(): Promise<Site> {
  const { outputFiles } = await build({
    absWorkingDir: DEMOS,
    entryPoints: BUNDLED,
    outdir: ".",
    outbase: ".",
    // Only names the outputs after their sources. Nothing is written.
    allowOverwrite: true,
    write: false,
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    sourcemap: "linked",
    // The package imports chunks that it does not need. esbuild says so only outside node_modules.
    logOverride: { "ignored-bare-import": "silent" },
  });
  const files: Site = new Map();
  for (const { path, contents } of outputFiles) {
    files.set(relative(DEMOS, path).replaceAll(sep, "/"), contents);
  }
  for (const name of COPIED) files.set(name, await readFile(join(DEMOS, name)));

  const notices = Object.entries(LICENCES).map(
    async ([name, path]) => `${name}\n\n${await readFile(join(PROJECT, path), "utf8")}`,
  );
  return files.set("licences.txt", (await Promise.all(notices)).join("\n\n"));
}
