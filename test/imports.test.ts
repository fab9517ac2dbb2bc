// The linter holds the source to the order of imports that docs/architecture.md states.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "./support/host.ts";

const SHARED = ["src/common/path", "assembly/shared"];
const DOOR = ["src/queue/door", "src/queue/types"];

/** For a file in each folder, what it may import from outside that folder. */
const ALLOWED = {
  "src/scheduler": [...DOOR, ...SHARED],
  "src/threads": [...DOOR, ...SHARED],
  "src/handles": SHARED,
  "src/queue": ["src/queue/timers/table", "src/store/store", ...SHARED],
  "src/queue/timers": [...DOOR, "src/queue/core", "src/store/store", ...SHARED],
  "src/store": ["src/store/pure/sort", "src/store/wasm/kernel", ...SHARED],
  "src/store/wasm": ["src/store/store", "src/store/pure/sort", ...SHARED],
  "src/store/pure": ["src/store/store", ...SHARED],
  "src/common": SHARED,
  assembly: [],
};

const TARGETS = [
  ...new Set(Object.values(ALLOWED).flat()),
  "src/index",
  "src/scheduler/step",
  "src/threads/bits",
  "src/handles/activatable",
  "assembly/sort",
];

test("the linter refuses exactly the imports that go up, across, or around the door", () => {
  const project = mkdtempSync(join(tmpdir(), "imports-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  cpSync(join(ROOT, ".oxlintrc.json"), join(project, ".oxlintrc.json"));
  const expected = [];
  for (const [folder, allowed] of Object.entries(ALLOWED)) {
    mkdirSync(join(project, folder), { recursive: true });
    for (const target of TARGETS) {
      const file = `${folder}/${target.replaceAll("/", "-")}.ts`;
      const specifier = posix.relative(folder, target).replace(/^(?!\.)/, "./");
      writeFileSync(join(project, file), `export type { Thing } from "${specifier}.js";\n`);
      if (dirname(target) !== folder && !allowed.includes(target)) expected.push(file);
    }
  }
  const oxlint = join(ROOT, "node_modules/oxlint/bin/oxlint");
  const { stdout } = spawnSync(process.execPath, [oxlint, "--format", "json"], { cwd: project });
  const refused = JSON.parse(stdout).diagnostics.map(({ filename }) => filename);
  expect(refused.sort()).toEqual(expected.sort());
});
