// npm run bench:report [-- file]
// Redraws the charts and tables of docs/performance.md from the JSON that `npm run bench` wrote.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { keyed } from "../measure.js";
import { CHARTS } from "./charts.js";
import { formatNumber, markdownTable, pivot } from "./table.js";

const PAGE = new URL("../../docs/performance.md", import.meta.url);

const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

function withMeans(rows) {
  return [...new Set(rows.map(({ group }) => group))].flatMap((group) => {
    const members = rows.filter((row) => row.group === group);
    const means = keyed(["trie", "sort", "map", "pure"], (peer) =>
      geometricMean(members.map((row) => row[peer])),
    );
    return members.length > 1
      ? [...members, { group, workload: "**geometric mean**", ...means }]
      : members;
  });
}

const threeFigures = (row) =>
  `${formatNumber(row["ns each"])} ns, ${row["compacted each"].toFixed(2)}, ${formatNumber(Math.ceil(row["peak bytes"] / 1024))} KiB`;

/** How a suite's rows are laid out, if not as they are. */
const LAYOUTS = {
  amortized: (rows) => pivot(rows, "paths", "activations", threeFigures),
  factor: (rows) => pivot(rows, "growthFactor", "paths", threeFigures),
  floor: (rows) => pivot(rows, "minThreshold", "paths", threeFigures),
  peers: withMeans,
};

const file = process.argv[2]
  ? resolve(process.env.INIT_CWD ?? "", process.argv[2])
  : new URL("../results.json", import.meta.url);
const { machine, suites } = JSON.parse(readFileSync(file, "utf8"));
const blocks = { machine: `Measured on: ${machine}.` };
for (const [suite, rows] of Object.entries(suites)) {
  blocks[suite] = markdownTable(LAYOUTS[suite]?.(rows) ?? rows);
  if (CHARTS[suite]) writeFileSync(new URL(`images/${suite}.svg`, PAGE), CHARTS[suite](rows));
}

const page = readFileSync(PAGE, "utf8").replaceAll(
  /<!-- bench (\w+) -->.*?<!-- end -->/gs,
  (old, name) =>
    name in blocks ? `<!-- bench ${name} -->\n\n${blocks[name]}\n\n<!-- end -->` : old,
);
writeFileSync(PAGE, page);
