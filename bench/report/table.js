/** Three significant digits, but whole numbers in full. */
export function formatNumber(value) {
  const digits = Number.isInteger(value) ? {} : { maximumSignificantDigits: 3 };
  return value.toLocaleString("en-US", digits);
}

const formatCell = (value) => (typeof value === "number" ? formatNumber(value) : (value ?? ""));

/** A Markdown table, padded so that it also reads well in a terminal. */
export function markdownTable(rows) {
  const columns = Object.keys(rows[0]).map((heading) => {
    const cells = [heading, ...rows.map((row) => formatCell(row[heading]))];
    const width = Math.max(3, ...cells.map((cell) => cell.length));
    const numeric = typeof rows[0][heading] === "number";
    const padded = cells.map((cell) => (numeric ? cell.padStart(width) : cell.padEnd(width)));
    return [padded[0], "-".repeat(width - 1) + (numeric ? ":" : "-"), ...padded.slice(1)];
  });
  return columns[0]
    .map((_, line) => `| ${columns.map((column) => column[line]).join(" | ")} |`)
    .join("\n");
}

/** One row for each value of `down`, with a column of `value` for each value of `across`. */
export function pivot(rows, down, across, value) {
  const lines = new Map();
  for (const row of rows) {
    if (!lines.has(row[down])) lines.set(row[down], { [`${down} \\ ${across}`]: row[down] });
    // The trailing space keeps keys that look like integers in their order.
    lines.get(row[down])[`${formatCell(row[across])} `] = value(row);
  }
  return [...lines.values()];
}
