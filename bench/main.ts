// npm run bench [-- name ... --json file]
// Runs each case in its own process, so that what the engine learned in one cannot slow another.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { markdownTable } from "./report/table.ts";
import type { Cases, Results, Row } from "./results.ts";

/** The files of suites/, in the order that they run. Each opens with the question that it answers. */
const SUITES = [
  "amortized",
  "pauses",
  "ids",
  "density",
  "wide",
  "queue",
  "worker",
  "scheduler",
  "wakes",
  "ivm",
  "threads",
  "memory",
  "startup",
  "tenfold",
];

const MACHINE = `${cpus()[0].model.trim()}, ${cpus().length} cores, Node ${process.versions.node}, ${process.platform}`;

interface Case {
  suite: string;
  name: string;
}

const casesOf = async (suite: string): Promise<Cases> =>
  (await import(`./suites/${suite}.ts`)).cases;

function runInChild(suite: string, name: string): Row[] {
  const flags = [...process.execArgv, "--expose-gc"];
  // A compiler thread can keep dead arrays alive while it works, and they would be weighed.
  if (suite === "memory") flags.push("--no-concurrent-recompilation");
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

/** The cases that match one of `filters`, or every case if there is no filter. */
async function choose(filters: string[]): Promise<Case[]> {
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
  return chosen;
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

async function runAll(filters: string[], json: string | undefined): Promise<void> {
  const results: Results = { machine: MACHINE, suites: runCases(await choose(filters)) };
  if (json === undefined) return;
  const file = resolve(process.env.INIT_CWD ?? "", json);
  writeFileSync(file, `${JSON.stringify(results, roundNumbers, 1)}\n`);
}

function roundNumbers(_: string, value: unknown): unknown {
  return typeof value === "number" && !Number.isInteger(value)
    ? Number(value.toPrecision(4))
    : value;
}

try {
  const { values, positionals } = parseArgs({
    options: { json: { type: "string" }, child: { type: "boolean" } },
    allowPositionals: true,
  });
  await (values.child ? runAsChild(positionals) : runAll(positionals, values.json));
} catch (error) {
  console.error(
    error instanceof Error && !process.argv.includes("--child") ? error.message : error,
  );
  process.exit(1);
}
