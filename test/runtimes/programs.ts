// Finds each runtime's program, or installs it under build/runtimes.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { install, run } from "../package/install.ts";
import { ROOT } from "../support/host.ts";
import { findOnPath } from "../support/programs.ts";

const CACHE = join(ROOT, "build/runtimes");

/** A runtime that is not there. The message says how to get it. */
export class MissingError extends Error {}

export function fromSystem(names, debianPackage) {
  const program = findOnPath(names);
  if (program !== undefined) return program;
  throw new MissingError(`no ${names.join(" or ")} on PATH; apt-get install ${debianPackage}`);
}

function cached(folder, program, installInto) {
  const [prefix, path] = [join(CACHE, folder), join(CACHE, folder, program)];
  if (existsSync(path)) return path;
  console.error(`Installing ${folder} into build/runtimes`);
  try {
    installInto(prefix);
  } catch (error) {
    throw new MissingError(`${error.message.trim()}\nPut that right and run this again`);
  }
  return path;
}

export function fromNpm(name, version) {
  return cached(`${name}-${version}`, `node_modules/.bin/${name}`, (prefix) =>
    install(`${name}@${version}`, prefix),
  );
}

export function nodeFromCondaForge(version) {
  return cached(`node-${version}`, "bin/node", (prefix) => {
    if (findOnPath(["micromamba"]) === undefined) {
      throw new Error("conda-forge's nodejs is installed with micromamba, which is not on PATH.");
    }
    const channel = ["--override-channels", "--channel", "conda-forge"];
    run("micromamba", ["create", "--yes", "--prefix", prefix, ...channel, `nodejs=${version}`]);
  });
}
