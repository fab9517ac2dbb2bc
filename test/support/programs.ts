// Finding and starting programs that are not the project's own.

import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Keep Chromium from calling home. */
export const QUIET_CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--disable-quic",
];

export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The path of the first of `names` that is a program on PATH, if any is. */
export function findOnPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}
