import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** Keep the browser from calling home. */
const ARGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--disable-quic",
];

function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function findChromium({ CHROMIUM, PATH = "" }) {
  const onPath = (name) => PATH.split(delimiter).map((folder) => join(folder, name));
  const found = (CHROMIUM ? [CHROMIUM, ...onPath(CHROMIUM)] : NAMES.flatMap(onPath)).find(
    isProgram,
  );
  if (found) return found;
  throw new Error(
    CHROMIUM
      ? `CHROMIUM is "${CHROMIUM}", which is not a program.`
      : `The browser tests need Chromium, and none of ${NAMES.join(", ")} is on PATH. ` +
          "Install it, or set CHROMIUM to its executable.",
  );
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(process.env), args: ARGS });
}
