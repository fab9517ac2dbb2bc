// Where a peer was faster, or a cost grew more than it should, worked out from the results.

import { VERSUS, type Results } from "../results.ts";
import { numberIn, ratioHeadings, rowsOf } from "./lookup.ts";
import { formatRatio, markdownTable } from "./table.ts";

/** The suites that race peers, and the part of this library that each times. */
const SUBJECTS = {
  peers: "the queue",
  bulk: "batches",
  scheduler: "the scheduler",
  ivm: "the scheduler on db-ivm",
  threads: "threads",
};

/** How much more an operation may cost at ten times the size. */
const MAX_GROWTH = 2;

interface Loss {
  subject: string;
  load: string;
  peer: string;
  /** This library's speed over the peer's: below 1. */
  ratio: number;
}

/** The worst comes first. */
function lossesIn(results: Results): Loss[] {
  const comparisons = Object.entries(SUBJECTS).flatMap(([suite, subject]) =>
    rowsOf(results, suite).flatMap((row) =>
      ratioHeadings(row)
        .filter((heading) => row[heading] !== null)
        .map((heading) => ({
          subject,
          load: String(row.load),
          peer: heading.slice(VERSUS.length),
          ratio: numberIn(row, heading),
        })),
    ),
  );
  return comparisons.filter(({ ratio }) => ratio < 1).sort((a, b) => a.ratio - b.ratio);
}

export function allLosses(results: Results): string {
  const losses = lossesIn(results);
  if (losses.length === 0) return "No peer was faster on any load.";
  return markdownTable(
    losses.map(({ subject, load, peer, ratio }) => ({
      part: subject,
      "on the load": load,
      "loses to": `\`${peer}\``,
      "which is faster by": formatRatio(1 / ratio),
    })),
  );
}

export function excessiveGrowth(results: Results): string {
  const over = rowsOf(results, "tenfold").filter((row) => numberIn(row, "growth") > MAX_GROWTH);
  if (over.length === 0) return "In this run, every operation stayed within that limit.";
  const items = over.map((row) => `- ${row.operation}: ${formatRatio(numberIn(row, "growth"))}`);
  return `In this run, these went over that limit:\n\n${items.join("\n")}`;
}
