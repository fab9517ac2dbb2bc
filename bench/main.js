// npm run bench [-- name ... --json file]
// Runs each case in its own process, so that what the engine learned in one cannot slow another.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { markdownTable } from "./report/table.js";

const SUITES = [
  "amortized",
  "factor",
  "floor",
  "pauses",
  "scaling",
  "protocol",
  "peers",
  "cold",
  "scheduler",
  "threads",
  "ivm",
];

const casesOf = async (suite) => (await import(`./suites/${suite}.js`)).cases;

function runInChild(suite, name) {
  const args = ["--expose-gc", fileURLToPath(import.meta.url), "--child", suite, name];
  return JSON.parse(execFileSync(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] }));
}

async function runAll(filters, jsonFile) {
  const chosen = [];
  for (const suite of SUITES) {
    const matches = (name) =>
      filters.length === 0 || filters.some((filter) => `${suite}/${name}`.includes(filter));
    for (const name of Object.keys(await casesOf(suite)).filter(matches))
      chosen.push({ suite, name });
  }
  if (chosen.length === 0)
    throw new Error(`no benchmark matches; the suites are ${SUITES.join(", ")}`);

  const suites = {};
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
    `${JSON.stringify({ machine, suites }, roundNumbers, 1)}\n`,
  );
}

function roundNumbers(_, value) {
  return typeof value === "number" && !Number.isInteger(value)
    ? Number(value.toPrecision(4))
    : value;
}

try {
  const options = { json: { type: "string" }, child: { type: "boolean" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.child)
    console.log(JSON.stringify(await (await casesOf(positionals[0]))[positionals[1]]()));
  else await runAll(positionals, values.json);
} catch (error) {
  console.error(process.argv.includes("--child") ? error : error.message);
  process.exitCode = 1;
}
