// npm run bench [-- name ... --json file --merge]
// Runs each case in its own process, so that what the engine learned in one cannot slow another.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { keyed } from "./collections.ts";
import { markdownTable } from "./report/table.ts";
import type { Cases, Results, Row } from "./results.ts";
import { SUITES } from "./suite-names.ts";

const MACHINE = `${cpus()[0].model.trim()}, ${cpus().length} cores, Node ${process.versions.node}, ${process.platform}`;

interface Case {
  suite: string;
  name: string;
}

const casesOf = async (suite: string): Promise<Cases> =>
  (await import(`./suites/${suite}.ts`)).cases;

function runInChild(suite: string, name: string): Row[] {
  const flags = [...process.execArgv, "--expose-gc"];
  const args = [...flags, fileURLToPath(import.meta.url), "--child", suite, name];
  return JSON.parse(
    execFileSync(process.execPath, args, {
      stdio: ["ignore", "pipe", "inherit"],
      encoding: "utf8",
    }),
  );
}

async function runAsChild([suite, name]: string[]): Promise<void> {
  const rows = await (await casesOf(suite))[name]();
  // A case may leave ports open, or waiters parked.
  process.stdout.write(JSON.stringify(rows), () => process.exit());
}

/** The cases that match one of `filters`, or with `wholeSuites` every case of their suites. */
async function choose(filters: string[], wholeSuites: boolean): Promise<Case[]> {
  const all: Case[] = [];
  for (const suite of SUITES) {
    for (const name of Object.keys(await casesOf(suite))) all.push({ suite, name });
  }
  if (filters.length === 0) return all;
  const chosen = all.filter(({ suite, name }) =>
    filters.some((filter) => `${suite}/${name}`.includes(filter)),
  );
  if (chosen.length === 0)
    throw new Error(`no benchmark matches; the suites are ${SUITES.join(", ")}`);
  if (!wholeSuites) return chosen;
  return all.filter(({ suite }) => chosen.some((match) => match.suite === suite));
}

function runCases(chosen: Case[]): Results["suites"] {
  const suites: Results["suites"] = {};
  for (const [index, { suite, name }] of chosen.entries()) {
    console.error(`[${index + 1}/${chosen.length}] ${suite}/${name}`);
    (suites[suite] ??= []).push(...runInChild(suite, name));
    if (chosen[index + 1]?.suite !== suite) console.log(`\n${markdownTable(suites[suite])}\n`);
  }
  console.log(`${MACHINE}; ${Math.round(process.uptime())} s`);
  return suites;
}

/** The file names one machine, so it may not mix the figures of two. */
function suitesToKeep(file: string | undefined): Results["suites"] {
  if (file === undefined) throw new Error("--merge needs --json and the file to merge into");
  const { machine, suites }: Results = JSON.parse(readFileSync(file, "utf8"));
  if (machine === MACHINE) return suites;
  throw new Error(`cannot merge: ${file} was measured on ${machine}, and this is ${MACHINE}`);
}

async function runAll(filters: string[], json: string | undefined, merge = false): Promise<void> {
  const file = json === undefined ? undefined : resolve(process.env.INIT_CWD ?? "", json);
  const kept = merge ? suitesToKeep(file) : {};
  const measured = runCases(await choose(filters, merge));
  if (file === undefined) return;
  // JSON leaves out the suites that have no rows from either run.
  const suites = keyed(SUITES, (suite) => measured[suite] ?? kept[suite]);
  const results: Results = { machine: MACHINE, suites };
  writeFileSync(file, `${JSON.stringify(results, roundNumbers, 1)}\n`);
}

function roundNumbers(_: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isInteger(value)
    ? Number(value.toPrecision(4))
    : value;
}

try {
  const { values, positionals } = parseArgs({
    options: { json: { type: "string" }, merge: { type: "boolean" }, child: { type: "boolean" } },
    allowPositionals: true,
  });
  await (values.child ? runAsChild(positionals) : runAll(positionals, values.json, values.merge));
} catch (error) {
  console.error(
    error instanceof Error && !process.argv.includes("--child") ? error.message : error,
  );
  process.exit(1);
}
