import { chromium } from "playwright-core";
import { QUIET_CHROMIUM_FLAGS, findOnPath, isProgram } from "../support/programs.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function findChromium() {
  const { CHROMIUM_BIN } = process.env;
  if (CHROMIUM_BIN && isProgram(CHROMIUM_BIN)) return CHROMIUM_BIN;
  const found = findOnPath(CHROMIUM_BIN ? [CHROMIUM_BIN] : NAMES);
  if (found) return found;
  throw new Error(
    CHROMIUM_BIN
      ? `CHROMIUM_BIN is "${CHROMIUM_BIN}", which is not a program.`
      : `The browser tests need Chromium, and none of ${NAMES.join(", ")} is on PATH. ` +
          "Install it, or set CHROMIUM_BIN to its executable.",
  );
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: QUIET_CHROMIUM_FLAGS });
}
