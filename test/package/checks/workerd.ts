import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runProcess } from "../../runtimes/launch/process.ts";
import { RUNTIMES } from "../../runtimes/runtimes.ts";
import { copySample, project, runTool } from "../project.ts";

test("with the manual's setting, Vite builds under the workerd condition, and workerd runs it on Wasm", () => {
  for (const folder of ["scenario", "hosts"]) {
    const source = new URL(`../../runtimes/${folder}`, import.meta.url);
    cpSync(source, join(project, folder), { recursive: true });
  }
  const config = ["--config", copySample("vite.worker.config.js")];
  runTool("vite", "build", ...config, "--ssr", "hosts/workerd.js", "--outDir", "bundled");
  const kernel = "node_modules/activation-queue/dist/kernel.wasm";
  cpSync(join(project, kernel), join(project, "bundled/kernel.wasm"));
  const { find, expected } = RUNTIMES.workerd;
  expect(runProcess(find(), ["test", "hosts/workerd.capnp"], project)).toEqual(expected);
});
