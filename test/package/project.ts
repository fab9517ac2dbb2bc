// The project that every check shares: the tarball, installed beside the programs of consumer/.

import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, transformSync } from "esbuild";
import { afterAll, beforeAll } from "vitest";
import { ROOT } from "../support/host.ts";
import { install, pack, run } from "./install.ts";

export const ENTRIES = ["", "/pure", "/scheduler", "/threads"].map((s) => `activation-queue${s}`);

/** What consumer/report.js returns when the main entry is on Wasm. */
export const ON_WASM = {
  main: { backend: "wasm", active: [[2], [2, 0, 5], [10]], ran: ["source", "sink"], sent: [[7]] },
  pure: { backend: "js", active: [[2], [2, 0, 5], [10]], ran: ["source", "sink"], sent: [[7]] },
  sharedClasses: ["AckActivator", "ActivateOnDrop", "Activator", "CapacityError"],
  instancesCrossEntries: true,
};

/** Makes Node take the CommonJS build for `require`, as versions before 20.19 do anyway. */
export const WITHOUT_REQUIRE_ESM = process.features.require_module
  ? ["--no-experimental-require-module"]
  : [];

export let scratch, tarball, tools, project, installed;

beforeAll(() => {
  scratch = realpathSync(mkdtempSync(join(tmpdir(), "activation-queue-")));
  tarball = pack(scratch);
  // The project sits inside this folder, so it finds the tools but has only one package of its own.
  tools = join(scratch, "tools");
  cpSync(new URL("tools", import.meta.url), tools, { recursive: true });
  run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"], tools);
  project = createProject("tools/from-tarball", tarball);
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

/** Runs one of the tools of tools/package.json in the project. */
export function runUsersTool(name, ...args) {
  return run(join(tools, "node_modules/.bin", name), args, project);
}

/** Copies the sample that docs/runtimes.md marks with this file name into the project. */
export function copySample(file) {
  const page = readFileSync(join(ROOT, "docs/runtimes.md"), "utf8");
  const [, rest] = page.split(`\`\`\`js title="${file}"\n`);
  if (rest === undefined) throw new Error(`docs/runtimes.md has no sample named ${file}`);
  writeFileSync(join(project, file), rest.slice(0, rest.indexOf("```")));
  return file;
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

/** Writes a module of the project again with `require` for `import`. Returns the new file's name. */
export function toCommonJs(file) {
  const twin = file.replace(/\.js$/, ".cjs");
  const { code } = transformSync(readFileSync(join(project, file)), { format: "cjs" });
  writeFileSync(join(project, twin), code);
  return twin;
}
