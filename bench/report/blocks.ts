// The tables and lists that a page can ask for, by name.

import { keyed } from "../collections.ts";
import { VERSUS, type Results, type Row } from "../results.ts";
import { meanOf, numberIn, ratioHeadings, rowsOf, type Writer } from "./lookup.ts";
import { allLosses, excessiveGrowth } from "./losses.ts";
import { formatBytes, formatNumber, formatRatio, grouped, markdownTable, pivot } from "./table.ts";

function table(suite: string, arrange = (rows: Row[]): Row[] => rows): Writer {
  return (results) => markdownTable(arrange(rowsOf(results, suite)));
}

function grid(suite: string, down: string, across: string, cell: (row: Row) => string): Writer {
  return table(suite, (rows) => pivot(rows, down, across, cell));
}

/** Adds a row of means under each group, but for those whose loads are not of one kind. */
function withMeans(rows: Row[]): Row[] {
  return grouped(rows, (row) => row.group).flatMap((members) => {
    const [first] = members;
    if (members.length === 1 || first.group === "special") return members;
    const blanks = keyed(Object.keys(first), (heading) =>
      heading === "group" ? first.group : null,
    );
    const means = keyed(ratioHeadings(first), (heading) => meanOf(members, heading));
    return [...members, { ...blanks, load: "**geometric mean**", ...means }];
  });
}

const time = (row: Row): string => `${formatNumber(numberIn(row, "ns each"))} ns`;
const storage = (row: Row): string => formatBytes(numberIn(row, "peak bytes"));

const TRIE = "a dirty-flag trie that never frees a path";
const SORT = "an array, sorted when it doubles";

/** What is timed, what it is raced against, and where those rows are. */
const HEADLINES: [work: string, against: string, suite: string, peer: string, wanted: Row][] = [
  ["Queue, synthetic loads", TRIE, "peers", "trie", { group: "synthetic" }],
  ["Queue, synthetic loads", SORT, "peers", "sort", { group: "synthetic" }],
  ["Queue, Timely traces", TRIE, "peers", "trie", { group: "traces" }],
  ["Queue, Timely traces", SORT, "peers", "sort", { group: "traces" }],
  ["Scheduler", "dirty flags and a binary heap", "scheduler", "heap", { group: "unranked" }],
  ["Batches", "`Uint32Array.prototype.sort`", "bulk", "typed", {}],
];

function headline(results: Results): string {
  return markdownTable(
    HEADLINES.map(([work, against, suite, peer, wanted]) => {
      const rows = rowsOf(results, suite, wanted);
      const ratios = rows.map((row) => numberIn(row, VERSUS + peer));
      return {
        Work: work,
        Against: against,
        "Times as fast, mean": formatRatio(meanOf(rows, VERSUS + peer)),
        "On the worst load": formatRatio(Math.min(...ratios)),
      };
    }),
  );
}

export const BLOCKS: Record<string, Writer> = {
  ...keyed(
    [
      "protocol",
      "ivm",
      "threads",
      "extensions",
      "pauses",
      "scaling",
      "tenfold",
      "footprint",
      "cold",
    ],
    (suite) => table(suite),
  ),
  ...keyed(["peers", "pure", "bulk", "scheduler"], (suite) => table(suite, withMeans)),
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
  losses: allLosses,
};
