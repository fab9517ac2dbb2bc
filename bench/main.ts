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

/** The files of suites/, in the order that they run. */
const SUITES = [
  "protocol",
  "arrays",
  "bulk",
  "scheduler",
  "polling",
  "ivm",
  "threads",
  "extensions",
  "amortized",
  "factor",
  "floor",
  "pauses",
  "scaling",
  "tenfold",
  "footprint",
  "peers",
  "pure",
  "cold",
];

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

async function choose(filters: string[]): Promise<{ suite: string; name: string }[]> {
  const all = [];
  for (const suite of SUITES) {
    for (const name of Object.keys(await casesOf(suite))) all.push({ suite, name });
  }
  if (filters.length === 0) return all;
  const chosen = all.filter(({ suite, name }) =>
    filters.some((filter) => `${suite}/${name}`.includes(filter)),
  );
  if (chosen.length > 0) return chosen;
  throw new Error(`no benchmark matches; the suites are ${SUITES.join(", ")}`);
}

async function runAll(filters: string[], jsonFile: string | undefined): Promise<void> {
  const chosen = await choose(filters);
  const suites: Results["suites"] = {};
  for (const [index, { suite, name }] of chosen.entries()) {
    console.error(`[${index + 1}/${chosen.length}] ${suite}/${name}`);
    (suites[suite] ??= []).push(...runInChild(suite, name));
    if (chosen[index + 1]?.suite !== suite) console.log(`\n${markdownTable(suites[suite])}\n`);
  }
  const machine = `${cpus()[0].model.trim()}, ${cpus().length} cores, Node ${process.versions.node}, ${process.platform}`;
  console.log(machine);
  if (jsonFile === undefined) return;
  writeFileSync(
    resolve(process.env.INIT_CWD ?? "", jsonFile),
    `${JSON.stringify({ machine, suites } satisfies Results, roundNumbers, 1)}\n`,
  );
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
