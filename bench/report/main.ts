// npm run bench:report [-- file]
// Redraws the chart, tables and figures of the docs from the JSON that `npm run bench` wrote.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Results } from "../results.ts";
import { amortizedChart } from "./chart.ts";
import { PAGES, fillPage } from "./markers.ts";

const inProject = (path: string): URL => new URL(`../../${path}`, import.meta.url);

const file = process.argv[2]
  ? resolve(process.env.INIT_CWD ?? "", process.argv[2])
  : inProject("bench/results.json");
const results: Results = JSON.parse(readFileSync(file, "utf8"));

for (const page of PAGES) {
  const { text, skipped } = fillPage(readFileSync(inProject(page), "utf8"), results);
  writeFileSync(inProject(page), text);
  if (skipped.length > 0)
    console.error(`${page}: not measured, so left alone: ${skipped.join(", ")}`);
}
if ("amortized" in results.suites)
  writeFileSync(inProject("docs/images/amortized.svg"), amortizedChart(results.suites.amortized));
