// Finding figures in the results of a run.

import { VERSUS, type Results, type Row } from "../results.ts";

/** Gives the text for one marked place of a page. */
export type Writer = (results: Results) => string;

/** The run left out a case that a table or figure needs. */
export class NotMeasured extends Error {}

/** The rows of `suite` that have all the values of `wanted`. There is at least one. */
export function rowsOf({ suites }: Results, suite: string, wanted: Row = {}): Row[] {
  const matches = (row: Row): boolean =>
    Object.entries(wanted).every(([heading, value]) => row[heading] === value);
  const rows = suites[suite]?.filter(matches) ?? [];
  if (rows.length === 0)
    throw new NotMeasured(`${suite} has no row like ${JSON.stringify(wanted)}`);
  return rows;
}

export function numberIn(row: Row, heading: string): number {
  const value = row[heading];
  if (typeof value !== "number")
    throw new NotMeasured(`${JSON.stringify(row)} has no "${heading}"`);
  return value;
}

/** The headings of the columns that compare this library with a peer. */
export const ratioHeadings = (row: Row): string[] =>
  Object.keys(row).filter((heading) => heading.startsWith(VERSUS));

/** The geometric mean of a column, over the rows that have a number in it. */
export function meanOf(rows: Row[], heading: string): number {
  const logs = rows.flatMap(({ [heading]: value }) =>
    typeof value === "number" ? Math.log(value) : [],
  );
  if (logs.length === 0) throw new NotMeasured(`no row has "${heading}"`);
  return Math.exp(logs.reduce((sum, log) => sum + log) / logs.length);
}
