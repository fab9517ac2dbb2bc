// npm run bench:report [-- file]
// Redraws the chart, tables and figures of the docs from the JSON of a full `npm run bench`.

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

// Nothing is written until everything has been drawn, since the results may lack a suite.
const texts = PAGES.map((page) => fillPage(readFileSync(inProject(page), "utf8"), results));
const chart = amortizedChart(results);
PAGES.forEach((page, index) => writeFileSync(inProject(page), texts[index]));
writeFileSync(inProject("docs/images/amortized.svg"), chart);
