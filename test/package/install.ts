// Installs the package as a user would: into a folder of its own, outside the checkout.

import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import spawn from "cross-spawn";
import { ROOT } from "../support/host.ts";

/** Runs a command to its end and returns what it printed. Throws, with that, unless it succeeds. */
export function run(command, args, cwd, options = {}) {
  // On Windows, npm and the programs in .bin are scripts that Node's own spawn refuses.
  const { error, status, signal, stdout, stderr } = spawn.sync(command, args, {
    cwd,
    encoding: "utf8",
    timeout: 600_000,
    killSignal: "SIGKILL",
    ...options,
  });
  if (status === 0) return stdout;
  const ending = error?.message ?? `ended with ${signal ?? `code ${status}`}`;
  throw new Error(`${[command, ...args].join(" ")}: ${ending}\n${stdout ?? ""}${stderr ?? ""}`);
}

/** Packs the checkout into `folder` and returns the tarball's path. Packing rebuilds dist/. */
export function pack(folder) {
  run("npm", ["pack", "--pack-destination", folder], ROOT);
  const name = readdirSync(folder).find((file) => file.endsWith(".tgz"));
  return join(folder, name);
}

/** Makes `folder` a repository of the working tree's files, committed or not. Returns its URL. */
export function snapshotRepository(folder) {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const file of run("git", listing, ROOT).split("\0")) {
    const source = join(ROOT, file);
    if (file !== "" && existsSync(source)) cpSync(source, join(folder, file));
  }
  // Under a git hook, the GIT_ variables would point these commands at the checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !key.startsWith("GIT_")),
  );
  const git = (...args) => run("git", args, folder, { env });
  git("init");
  git("config", "user.name", "test");
  git("config", "user.email", "test@example.invalid");
  git("add", "--all");
  git("commit", "--no-gpg-sign", "--no-verify", "--message", "Snapshot the working tree");
  return `git+${pathToFileURL(folder)}`;
}

/** Makes `folder` a project with `spec` as its one dependency, and returns the folder. */
export function install(spec, folder) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run(
    "npm",
    ["install", "--no-audit", "--no-fund", "--prefer-offline", "--allow-git=root", spec],
    folder,
  );
  return folder;
}
