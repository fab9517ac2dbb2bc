// Numbers and rows as Markdown.

import { keyed } from "../collections.ts";
import { VERSUS, type Row } from "../results.ts";

/** Three significant digits, but whole numbers in full. */
export function formatNumber(value: number): string {
  const digits = Number.isInteger(value) ? {} : { maximumSignificantDigits: 3 };
  return value.toLocaleString("en-US", digits);
}

export const formatRatio = (ratio: number): string => `${formatNumber(ratio)}×`;

export function formatBytes(bytes: number): string {
  const [unit, size] = bytes < 2 ** 20 ? ["KiB", 2 ** 10] : ["MiB", 2 ** 20];
  return `${formatNumber(bytes / size)} ${unit}`;
}

function formatCell(value: Row[string] | undefined, heading = ""): string {
  if (typeof value !== "number") return value ?? "";
  if (heading.endsWith("storage")) return formatBytes(value);
  const isRatio = heading.includes(VERSUS) || heading === "growth";
  return isRatio ? formatRatio(value) : formatNumber(value);
}

function oneTable(rows: Row[]): string {
  const columns = Object.keys(rows[0]).map((heading) => {
    const body = rows.map((row) => formatCell(row[heading], heading));
    const width = Math.max(3, ...[heading, ...body].map((cell) => cell.length));
    const numeric = body.every((cell) => /^([\d,.]+(×| \w+)?)?$/.test(cell));
    const pad = (cell: string): string => (numeric ? cell.padStart(width) : cell.padEnd(width));
    return [pad(heading), "-".repeat(width - 1) + (numeric ? ":" : "-"), ...body.map(pad)];
  });
  return columns[0]
    .map((_, line) => `| ${columns.map((column) => column[line]).join(" | ")} |`)
    .join("\n");
}

/** Splits `rows` by `keyOf`, keeping their order. */
export function grouped(rows: Row[], keyOf: (row: Row) => unknown): Row[][] {
  return [...new Set(rows.map(keyOf))].map((key) => rows.filter((row) => keyOf(row) === key));
}

/** A table for each set of headings among `rows`, padded so that it also reads well in a terminal. */
export function markdownTable(rows: Row[]): string {
  return grouped(rows, (row) => Object.keys(row).join())
    .map(oneTable)
    .join("\n\n");
}

/** One row for each distinct set of `down` values, with a column for each heading from `across`. */
export function pivot(
  rows: Row[],
  down: string[],
  across: (row: Row) => string,
  cell: (row: Row) => string,
): Row[] {
  const blanks = keyed(rows.map(across), () => null);
  return grouped(rows, (row) => down.map((heading) => row[heading]).join()).map((line) => ({
    ...keyed(down, (heading) => line[0][heading]),
    ...blanks,
    ...Object.fromEntries(line.map((row) => [across(row), cell(row)])),
  }));
}
