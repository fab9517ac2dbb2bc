// The tables and lists that a page can ask for, by name.

import { keyed } from "../collections.ts";
import { VERSUS, type Row } from "../results.ts";
import { numberIn, rowsOf, type Writer } from "./lookup.ts";
import { headline, summary } from "./summaries.ts";
import { formatNumber, formatRatio, markdownTable, pivot } from "./table.ts";

const TIME = "ns an activation";
const COUNTS = ["entries compacted an activation", "peak storage"];

/** The rows of `suite` that match `where`. By default it shows the columns that `where` leaves open. */
function table(suite: string, where: Row = {}, columns?: string[]): Writer {
  return (results) => {
    const rows = rowsOf(results, suite, where).map((row) => {
      const shown = columns ?? Object.keys(row).filter((heading) => !(heading in where));
      return keyed(shown, (heading) => row[heading]);
    });
    return markdownTable(rows);
  };
}

function withoutEmptyColumns(rows: Row[]): Row[] {
  const filled = Object.keys(rows[0]).filter((heading) =>
    rows.some((row) => row[heading] !== null),
  );
  return rows.map((row) => keyed(filled, (heading) => row[heading]));
}

/** The main entry's rows in `groups`, each with the pure entry's speed against `peer`. */
function bothEntries(suite: string, groups: string[], peer: string): Writer {
  return (results) => {
    const rows = groups.flatMap((group) => rowsOf(results, suite, { entry: "wasm", group }));
    const lines = rows.map(({ entry: _entry, group, ...row }) => {
      const [pure] = rowsOf(results, suite, { entry: "pure", load: row.load });
      const pureColumn = { [`pure store ${VERSUS}${peer}`]: pure[VERSUS + peer] };
      return { ...(groups.length > 1 && { group }), ...row, ...pureColumn };
    });
    return markdownTable(withoutEmptyColumns(lines));
  };
}

const stormTimes: Writer = (results) => {
  const rows = ["short", "large"].flatMap((group) => rowsOf(results, "amortized", { group }));
  const across = (row: Row): string => `${formatNumber(numberIn(row, "activations"))} activations`;
  const cell = (row: Row): string => `${formatNumber(numberIn(row, TIME))} ns`;
  return markdownTable(pivot(rows, ["shape", "paths"], across, cell));
};

const polling: Writer = (results) => {
  const rows = rowsOf(results, "scheduler", { group: "polling" });
  const across = (row: Row): string => `${formatNumber(numberIn(row, "active"))} active`;
  const cell = (row: Row): string => formatRatio(numberIn(row, `${VERSUS}poll`));
  return markdownTable(pivot(rows, ["operators"], across, cell));
};

export const BLOCKS: Record<string, Writer> = {
  headline,
  summary,
  amortized: stormTimes,
  "amortized.counts": table("amortized", { activations: 1e7 }, ["shape", "paths", ...COUNTS]),
  ...keyed(["growthFactor", "minThreshold"], (option) =>
    table("amortized", { group: option }, [option, TIME, ...COUNTS]),
  ),
  ...keyed(["ids", "feeds", "batches"], (group) => bothEntries("ids", [group], "set")),
  wide: bothEntries("wide", ["wide"], "set"),
  worker: bothEntries("worker", ["worker"], "array"),
  queue: bothEntries("queue", ["storms", "deep", "steps", "traces", "special"], "trie"),
  scheduler: table("scheduler", { group: "graphs" }),
  polling,
  ...keyed(["timers", "keys", "ranks", "paths"], (group) => table("wakes", { group })),
  ...keyed(["pauses", "density", "ivm", "threads", "memory", "startup"], (suite) => table(suite)),
};
