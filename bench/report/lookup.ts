// Finding figures in the results of a run.

import { VERSUS, type Results, type Row } from "../results.ts";

/** Gives the text for one marked place of a page. */
export type Writer = (results: Results) => string;

/** The rows of `suite` that have all the values of `wanted`. There is at least one. */
export function rowsOf({ suites }: Results, suite: string, wanted: Row = {}): Row[] {
  const matches = (row: Row): boolean =>
    Object.entries(wanted).every(([heading, value]) => row[heading] === value);
  const rows = suites[suite]?.filter(matches) ?? [];
  if (rows.length === 0) throw new Error(`${suite} has no row like ${JSON.stringify(wanted)}`);
  return rows;
}

export function numberIn(row: Row, heading: string): number {
  const value = row[heading];
  if (typeof value !== "number") throw new Error(`${JSON.stringify(row)} has no "${heading}"`);
  return value;
}

/** The peers that have a column in `row`. */
export const peersIn = (row: Row): string[] =>
  Object.keys(row).flatMap((heading) =>
    heading.startsWith(VERSUS) ? heading.slice(VERSUS.length) : [],
  );

/** The geometric mean of a column, over the rows that have a number in it. */
export function meanOf(rows: Row[], heading: string): number {
  const logs = rows.flatMap(({ [heading]: value }) =>
    typeof value === "number" ? Math.log(value) : [],
  );
  if (logs.length === 0) throw new Error(`no row has "${heading}"`);
  return Math.exp(logs.reduce((sum, log) => sum + log) / logs.length);
}
