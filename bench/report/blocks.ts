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

const timeAndStorage = (row: Row): string =>
  `${formatNumber(numberIn(row, "ns each"))} ns, ${formatBytes(numberIn(row, "peak bytes"))}`;

/** The two entries run the same loads, so the pure one is a column of the other's table. */
function peers(results: Results): string {
  const rows = rowsOf(results, "peers").map(({ group: _group, ...row }) => {
    const [pure] = rowsOf(results, "pure", { load: row.load });
    return { ...row, "pure entry vs trie": formatRatio(numberIn(pure, `${VERSUS}trie`)) };
  });
  return markdownTable(rows);
}

/** How much more an operation may cost at ten times the size. */
const MAX_GROWTH = 2;

function excessiveGrowth(results: Results): string {
  const over = rowsOf(results, "tenfold").filter((row) => numberIn(row, "growth") > MAX_GROWTH);
  if (over.length === 0) return "In this run, every operation stayed within that limit.";
  const items = over.map((row) => `- ${row.operation}`);
  return `In this run, these went over that limit:\n\n${items.join("\n")}`;
}

/** These are shown in ways of their own, and every other suite as its rows are. */
const ARRANGED = ["peers", "pure", "arrays", "polling", "amortized", "factor", "floor"];
const PLAIN_TABLES = SUITES.filter((suite) => !ARRANGED.includes(suite));

export const BLOCKS: Record<string, Writer> = {
  ...keyed(PLAIN_TABLES, (suite) => table(suite)),
  peers,
  arrays: grid(
    "arrays",
    "load",
    "paths",
    (row) => `${formatNumber(numberIn(row, "ns an event"))} ns`,
  ),
  polling: grid("polling", "operators", "active a step", (row) =>
    formatRatio(numberIn(row, `${VERSUS}poll`)),
  ),
  amortized: grid("amortized", "paths", "activations", timeAndStorage),
  "amortized.compacted": grid("amortized", "paths", "activations", (row) =>
    numberIn(row, "compacted each").toFixed(2),
  ),
  factor: grid("factor", "growthFactor", "paths", timeAndStorage),
  floor: grid("floor", "minThreshold", "paths", timeAndStorage),
  "tenfold.verdict": excessiveGrowth,
  headline,
  summary,
  losses,
};
