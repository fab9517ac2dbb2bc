// Finding and starting programs that are not the project's own.

import { Launcher } from "chrome-launcher";
import which from "which";

/** Keep Chromium from calling home. */
export const QUIET_CHROMIUM_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--disable-quic",
];

/** The path of the first of `names` that is a program, on PATH or by its own path, if any is. */
export function findOnPath(names) {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
}

/** Chromium on PATH, or else Chrome where this system's installer puts it, if either is there. */
export function findChromium() {
  try {
    return findOnPath(["chromium", "chromium-browser"]) ?? Launcher.getFirstInstallation();
  } catch (error) {
    // On Linux the launcher throws when it finds none.
    if (error.code === "ERR_LAUNCHER_PATH_NOT_SET") return undefined;
    throw error;
  }
}
