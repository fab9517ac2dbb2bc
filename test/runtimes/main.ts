// Runs scenario/ against the packed tarball on every runtime, or on those named as arguments.

import { deepStrictEqual } from "node:assert";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { install, pack, run } from "../package/install.ts";
import { MissingError } from "./programs.ts";
import { RUNTIMES } from "./runtimes.ts";

const COLUMN_WIDTHS = [10, 16, 9, 9];

function printRow(...cells) {
  console.log(cells.map((cell, i) => cell.padEnd(COLUMN_WIDTHS[i] ?? 0)).join(""));
}

const variableFor = (name) => `${name.toUpperCase()}_BIN`;

function findProgram(name) {
  const chosen = process.env[variableFor(name)];
  if (!chosen) return RUNTIMES[name].find();
  if (!existsSync(chosen)) throw new MissingError(`${chosen} does not exist; install it`);
  return resolve(chosen);
}

/** Prints the runtime's row, and returns whether it passed. */
async function check(name, project) {
  let version = "-";
  try {
    const program = findProgram(name);
    [version] = run(program, ["--version"], project).match(/\d[\w.-]+/);
    const report = await RUNTIMES[name].run(program, project);
    deepStrictEqual(report, RUNTIMES[name].expected);
    const { backend, transports } = report.isolated ?? report;
    printRow(name, version, "ok", backend, transports.join(", ") || "none");
    return true;
  } catch (error) {
    const missing = error instanceof MissingError;
    const advice = missing ? `, or set ${variableFor(name)} to the program's path.` : "";
    printRow(name, version, missing ? "MISSING" : "FAILED");
    console.log(`${error.message.trim()}${advice}`.replaceAll(/^/gm, "    "));
    return false;
  }
}

const known = Object.keys(RUNTIMES);
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`Unknown runtime: ${unknown.join(", ")}. Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "activation-queue-"));
try {
  const project = install(pack(scratch), join(scratch, "project"));
  for (const folder of ["scenario", "hosts"]) {
    cpSync(new URL(folder, import.meta.url), join(project, folder), { recursive: true });
  }
  printRow("runtime", "version", "result", "backend", "transports");
  for (const name of names) if (!(await check(name, project))) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
