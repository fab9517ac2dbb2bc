import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { snapshotRepository } from "../install.ts";
import { ON_WASM, createProject, project, runNode, scratch } from "../project.ts";

/** Installing from git installs the development tools and builds. */
const GIT_INSTALL_TIMEOUT_MS = 600_000;

test("from the tarball, all four entries run, share their classes and use Wasm", () => {
  expect(runNode(["program.js"])).toEqual(ON_WASM);
});

test("installing brings in no other package", () => {
  const packages = readdirSync(join(project, "node_modules")).filter((name) => name[0] !== ".");
  expect(packages).toEqual(["activation-queue"]);
});

test(
  "from a git URL, all four entries run, share their classes and use Wasm",
  { timeout: GIT_INSTALL_TIMEOUT_MS },
  () => {
    const folder = createProject("from-git", snapshotRepository(join(scratch, "repository")));
    expect(runNode(["program.js"], folder)).toEqual(ON_WASM);
  },
);
