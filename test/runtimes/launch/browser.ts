import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { QUIET_CHROMIUM_FLAGS } from "../../support/programs.ts";
import { servePages } from "./pages.ts";
import { TIMEOUT_MS } from "./process.ts";

/** These keep Firefox off the network. */
const FIREFOX_PREFERENCES = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.startup.homepage_override.mstone": "ignore",
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};

export function chromiumArguments(profile) {
  const flags = ["--headless", "--disable-gpu", ...QUIET_CHROMIUM_FLAGS];
  // Chromium refuses to start as root with its sandbox on.
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  return [...flags, `--user-data-dir=${profile}`];
}

export function firefoxArguments(profile) {
  const lines = Object.entries(FIREFOX_PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(profile, "user.js"), lines.join(""));
  return ["--headless", "--no-remote", "--profile", profile];
}

/** Opens the pages in a new profile, and returns their reports. */
export async function runBrowser(program, argumentsFor, project) {
  const profile = mkdtempSync(join(project, "profile-"));
  const pages = await servePages(project);
  const browser = spawn(program, [...argumentsFor(profile), pages.url], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  browser.stderr.on("data", (chunk) => (log += chunk));
  const fail = (what) => Promise.reject(new Error(`the browser ${what}\n${log}`));
  const closed = once(browser, "close");
  try {
    return await Promise.race([
      pages.reports,
      closed.then(() => fail("exited before the scenario ended")),
      sleep(TIMEOUT_MS, "did not report in time", { ref: false }).then(fail),
    ]);
  } finally {
    pages.close();
    browser.kill();
    await closed;
  }
}
