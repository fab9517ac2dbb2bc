// Lets any Node run this project's TypeScript: node --import ./strip-types.js FILE.ts
// It does nothing where Node strips types by itself.

import { readFile } from "node:fs/promises";
import { register } from "node:module";

// Node loads hooks on a thread of their own. The query tells that copy of this file from the first.
const isHooksThread = import.meta.url.endsWith("?hooks");
const stripsTypes = "typescript" in process.features && process.features.typescript;
if (!stripsTypes && !isHooksThread) register(`${import.meta.url}?hooks`);

/** @type {import("node:module").LoadHook} */
export async function load(url, context, nextLoad) {
  if (!new URL(url).pathname.endsWith(".ts")) return nextLoad(url, context);
  const { transform } = await import("esbuild");
  const { code } = await transform(await readFile(new URL(url), "utf8"), {
    loader: "ts",
    target: "node20",
    sourcefile: url,
    sourcemap: "inline",
  });
  return { format: "module", source: code, shortCircuit: true };
}
