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

function findChromium({ CHROMIUM_BIN, PATH = "" }) {
  const onPath = (name) => PATH.split(delimiter).map((folder) => join(folder, name));
  const found = (
    CHROMIUM_BIN ? [CHROMIUM_BIN, ...onPath(CHROMIUM_BIN)] : NAMES.flatMap(onPath)
  ).find(isProgram);
  if (found) return found;
  throw new Error(
    CHROMIUM_BIN
      ? `CHROMIUM_BIN is "${CHROMIUM_BIN}", which is not a program.`
      : `The browser tests need Chromium, and none of ${NAMES.join(", ")} is on PATH. ` +
          "Install it, or set CHROMIUM_BIN to its executable.",
  );
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(process.env), args: ARGS });
}
