import { build } from "esbuild";
import { runProcess } from "./process.ts";

/** workerd resolves no packages itself. Its tools bundle first, under its export condition. */
export async function runWorkerd(program, project) {
  await build({
    absWorkingDir: project,
    entryPoints: ["hosts/workerd.js"],
    outdir: "bundled",
    bundle: true,
    format: "esm",
    conditions: ["workerd"],
    loader: { ".wasm": "copy" },
    assetNames: "[name]",
  });
  return runProcess(program, ["test", "hosts/workerd.capnp"], project);
}
