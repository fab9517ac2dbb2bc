// Lets Node 20 run this project's TypeScript: node --import ./strip-types.js FILE.ts
// Later versions of Node strip types by themselves.

import { readFile } from "node:fs/promises";
import { register } from "node:module";

// Node loads hooks on a thread of their own. The query tells that copy of this file from the first.
if (!import.meta.url.endsWith("?hooks")) register(`${import.meta.url}?hooks`);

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
