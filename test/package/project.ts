// The project that every check shares: the tarball, installed beside the programs of consumer/.

import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll } from "vitest";
import { ROOT } from "../support/host.ts";
import { install, pack, run } from "./install.ts";

export const ENTRIES = ["", "/pure", "/scheduler", "/threads"].map((s) => `activation-queue${s}`);

/** What consumer/program.js prints when the main entry is on Wasm. */
export const ON_WASM = {
  main: { backend: "wasm", active: [[2], [2, 0, 5], [10]], ran: ["source", "sink"], sent: [[7]] },
  pure: { backend: "js", active: [[2], [2, 0, 5], [10]], ran: ["source", "sink"], sent: [[7]] },
  sharedClasses: ["AckActivator", "ActivateOnDrop", "Activator", "CapacityError"],
  instancesCrossEntries: true,
};

export let scratch, tarball, project, installed;

beforeAll(() => {
  scratch = realpathSync(mkdtempSync(join(tmpdir(), "activation-queue-")));
  tarball = pack(scratch);
  project = createProject("from-tarball", tarball);
  installed = join(project, "node_modules/activation-queue");
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export function createProject(name, spec) {
  const folder = install(spec, join(scratch, name));
  cpSync(new URL("consumer", import.meta.url), folder, { recursive: true });
  return folder;
}

/** Runs Node in `folder`, and parses what it prints. */
export function runNode(args, folder = project) {
  return JSON.parse(run(process.execPath, args, folder));
}

/** Runs one of the checkout's development tools in the project. */
export function runTool(name, ...args) {
  return run(join(ROOT, "node_modules/.bin", name), args, project);
}

/** Bundles `contents` as a module of the project. */
export function bundle(contents, options = {}) {
  return build({
    stdin: { contents, resolveDir: project },
    absWorkingDir: project,
    bundle: true,
    format: "esm",
    write: false,
    logLevel: "silent",
    ...options,
  });
}
