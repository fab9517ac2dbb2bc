import { chromium } from "playwright-core";
import { QUIET_CHROMIUM_FLAGS, findChromium, findOnPath } from "../support/programs.ts";

function chooseChromium() {
  const { CHROMIUM_BIN } = process.env;
  const found = CHROMIUM_BIN ? findOnPath([CHROMIUM_BIN]) : findChromium();
  if (found) return found;
  throw new Error(
    CHROMIUM_BIN
      ? `CHROMIUM_BIN is "${CHROMIUM_BIN}", which is not a program.`
      : "The browser tests need Chromium or Chrome, and neither was found. " +
          "Install one, or set CHROMIUM_BIN to its executable.",
  );
}

export function launchChromium() {
  return chromium.launch({ executablePath: chooseChromium(), args: QUIET_CHROMIUM_FLAGS });
}
