// The page's figures, tables and chart.

import { byId, element, find, setFields, setText } from "../shared/dom.ts";
import { formatCount, formatDuration, formatQuantity } from "../shared/format.ts";
import { LiveChart } from "../shared/live-chart.ts";
import { ENGINE_NAMES, type EngineName } from "./engines.ts";
import type { Race } from "./race.ts";
import { verdict } from "./verdict.ts";
import { CATEGORIES, type Sales } from "./workload.ts";

const NONE = "–";
const COLUMNS = ["Category", "Orders", "Revenue"];

const chart = new LiveChart(byId("time-chart"), {
  lines: [
    { color: "warm", width: 5, marked: true },
    { color: "cool", width: 3, marked: true },
    { color: "third", marked: true },
  ],
  format: formatDuration,
  windowSeconds: 30,
  logarithmic: true,
});
let chartSeconds = 0;

for (const table of document.querySelectorAll("table")) {
  const headings = COLUMNS.map((textContent) => element("th", { textContent, scope: "col" }));
  table.createTHead().append(element("tr", {}, headings));
}

/** Empties everything that came from the graphs that are being replaced. */
export function showBuilding(): void {
  clearFigures();
  for (const name of ENGINE_NAMES) showTable(name, "No rows yet", []);
  setText(byId("backend"), "Starting…");
  showCheck("badge", "Building the graphs…");
}

/** Empties what was measured, when the settings that it was measured under change. */
export function clearFigures(): void {
  for (const name of ENGINE_NAMES) {
    setFields(byId(name), { time: NONE, visits: NONE, verdict: "Waiting for a round" });
  }
  chartSeconds = 0;
  chart.clear();
  chart.draw();
}

/** Shows the medians after a round, and moves the chart's clock on by `elapsedMs`. */
export function showFigures(race: Race, elapsedMs: number): void {
  const medians = race.medians();
  for (const name of ENGINE_NAMES) {
    const { ms, visits } = medians[name];
    setFields(byId(name), {
      time: formatDuration(ms),
      visits: formatCount(visits),
      verdict: name === "stock" ? "The baseline" : verdict(ms, medians.stock.ms, race.roundCount),
    });
  }
  // A logarithmic axis has no place for a time that the clock rounded to zero.
  const times = ENGINE_NAMES.map((name) => medians[name].ms || null);
  chart.push(chartSeconds, times);
  chart.draw();
  chartSeconds += elapsedMs / 1000;
}

/** Shows what each engine has for the query that changed last, and whether they have all agreed. */
export function showResults({ entrants, lastChanged, checked, mismatches }: Race): void {
  const shop = `Shop ${formatCount(lastChanged + 1)}`;
  const caption = checked === 0 ? `${shop}, as loaded` : `${shop}, changed last`;
  for (const { name, results } of entrants) showTable(name, caption, results.rows(lastChanged));

  if (mismatches > 0)
    showCheck("badge bad", `Outputs differed ${formatQuantity(mismatches, "time")}`);
  else if (checked === 0) showCheck("badge", "Built. No update yet");
  else showCheck("badge good", `Same output on ${formatQuantity(checked, "update")}`);
}

/** Every category has a row, so that the page holds still when a shop has no sales in one. */
function showTable(name: EngineName, caption: string, sales: Sales[]): void {
  const rows = CATEGORIES.map((category) => {
    const row = sales.find((candidate) => candidate.category === category);
    const figures = row ? [formatCount(row.orders), `$${formatCount(row.revenue)}`] : [NONE, NONE];
    const cells = [category, ...figures].map((textContent) => element("td", { textContent }));
    return element("tr", {}, cells);
  });
  const table = byId(`${name}-rows`);
  setFields(table, { caption });
  find("tbody", table).replaceChildren(...rows);
}

function showCheck(className: string, text: string): void {
  byId("check").className = className;
  setText(byId("check"), text);
}
