// Finds each runtime's program, or installs it under build/runtimes.

import { join } from "node:path";
import { install, run } from "../package/install.ts";
import { ROOT } from "../support/host.ts";
import { findOnPath } from "../support/programs.ts";

const CACHE = join(ROOT, "build/runtimes");

/** A runtime that is not there. The message says how to get it. */
export class MissingError extends Error {}

/** Returns `program`, the result of a search for `name`, unless that found nothing. */
export function fromSystem(name, program, debianPackage) {
  if (program !== undefined) return program;
  throw new MissingError(`found no ${name}; install it (on Debian, the package ${debianPackage})`);
}

function cached(folder, program, installInto) {
  const prefix = join(CACHE, folder);
  // On Windows, this adds the program's extension.
  const find = () => findOnPath([join(prefix, program)]);
  if (find() !== undefined) return find();
  console.error(`Installing ${folder} into build/runtimes`);
  try {
    installInto(prefix);
  } catch (error) {
    throw new MissingError(`${error.message.trim()}\nPut that right and run this again`);
  }
  return find();
}

export function fromNpm(name, version) {
  return cached(`${name}-${version}`, `node_modules/.bin/${name}`, (prefix) =>
    install(`${name}@${version}`, prefix),
  );
}

export function nodeFromCondaForge(version) {
  const program = process.platform === "win32" ? "node" : "bin/node";
  return cached(`node-${version}`, program, (prefix) => {
    if (findOnPath(["micromamba"]) === undefined) {
      throw new Error("conda-forge's nodejs is installed with micromamba, which is not on PATH.");
    }
    const channel = ["--override-channels", "--channel", "conda-forge"];
    run("micromamba", ["create", "--yes", "--prefix", prefix, ...channel, `nodejs=${version}`]);
  });
}
