// Each runtime: where its program comes from, how it runs the scenario, and what it must report.

import { findChromium, findOnPath } from "../support/programs.ts";
import { chromiumArguments, firefoxArguments, runBrowser } from "./launch/browser.ts";
import { runProcess } from "./launch/process.ts";
import { runWorkerd } from "./launch/workerd.ts";
import { fromNpm, fromSystem, nodeFromCondaForge } from "./programs.ts";

const FULL = { backend: "wasm", transports: ["shared-memory", "message-port"] };
const PORTS_ONLY = { backend: "wasm", transports: ["message-port"] };

const asProcess = (...args) => ({
  run: (program, project) => runProcess(program, [...args, "hosts/process.js"], project),
  expected: FULL,
});

const asBrowser = (argumentsFor) => ({
  run: (program, project) => runBrowser(program, argumentsFor, project),
  expected: {
    isolated: FULL,
    plain: PORTS_ONLY,
    csp: { ...PORTS_ONLY, backend: "js", fallbackReason: "CompileError" },
    "csp-wasm": PORTS_ONLY,
  },
});

export const RUNTIMES = {
  node20: {
    find: () => (process.version.startsWith("v20.") ? process.execPath : nodeFromCondaForge("20")),
    ...asProcess(),
  },
  node: { find: () => nodeFromCondaForge("26.10.0"), ...asProcess() },
  chromium: {
    find: () => fromSystem("Chromium", findChromium(), "chromium"),
    ...asBrowser(chromiumArguments),
  },
  firefox: {
    find: () => fromSystem("Firefox", findOnPath(["firefox-esr", "firefox"]), "firefox-esr"),
    ...asBrowser(firefoxArguments),
  },
  bun: { find: () => fromNpm("bun", "1.5.0"), ...asProcess("--no-install") },
  deno: { find: () => fromNpm("deno", "2.9.6"), ...asProcess("run", "--allow-read=.") },
  workerd: {
    find: () => fromNpm("workerd", "1.20261211.1"),
    run: runWorkerd,
    expected: { backend: "wasm", transports: [] },
  },
};
