// The tables and lists that a page can ask for, by name.

import { keyed } from "../collections.ts";
import { VERSUS, type Results, type Row } from "../results.ts";
import { SUITES } from "../suite-names.ts";
import { numberIn, rowsOf, type Writer } from "./lookup.ts";
import { headline, losses, summary } from "./summaries.ts";
import { formatBytes, formatNumber, formatRatio, markdownTable, pivot } from "./table.ts";

function table(suite: string, arrange = (rows: Row[]): Row[] => rows): Writer {
  return (results) => markdownTable(arrange(rowsOf(results, suite)));
}

function grid(suite: string, down: string, across: string, cell: (row: Row) => string): Writer {
  return table(suite, (rows) => pivot(rows, down, across, cell));
}

const time = (row: Row): string => `${formatNumber(numberIn(row, "ns each"))} ns`;
const storage = (row: Row): string => formatBytes(numberIn(row, "peak bytes"));

/** How much more an operation may cost at ten times the size. */
const MAX_GROWTH = 2;

function excessiveGrowth(results: Results): string {
  const over = rowsOf(results, "tenfold").filter((row) => numberIn(row, "growth") > MAX_GROWTH);
  if (over.length === 0) return "In this run, every operation stayed within that limit.";
  const items = over.map((row) => `- ${row.operation}`);
  return `In this run, these went over that limit:\n\n${items.join("\n")}`;
}

/** These are shown as grids, and every other suite as its rows are. */
const GRIDDED = ["arrays", "polling", "amortized", "factor", "floor"];
const PLAIN_TABLES = SUITES.filter((suite) => !GRIDDED.includes(suite));

export const BLOCKS: Record<string, Writer> = {
  ...keyed(PLAIN_TABLES, (suite) => table(suite)),
  arrays: grid(
    "arrays",
    "load",
    "paths",
    (row) => `${formatNumber(numberIn(row, "ns an event"))} ns`,
  ),
  polling: grid("polling", "operators", "active a step", (row) =>
    formatRatio(numberIn(row, `${VERSUS}poll`)),
  ),
  "amortized.time": grid("amortized", "paths", "activations", time),
  "amortized.storage": grid("amortized", "paths", "activations", storage),
  "amortized.compacted": grid("amortized", "paths", "activations", (row) =>
    numberIn(row, "compacted each").toFixed(2),
  ),
  "factor.time": grid("factor", "growthFactor", "paths", time),
  "factor.storage": grid("factor", "growthFactor", "paths", storage),
  "floor.time": grid("floor", "minThreshold", "paths", time),
  "floor.storage": grid("floor", "minThreshold", "paths", storage),
  "tenfold.verdict": excessiveGrowth,
  headline,
  summary,
  losses,
};
