// The page's figures, tables and chart.

import { byId, element, find, setFields, setText } from "../shared/dom.ts";
import { formatCount, formatDuration, formatQuantity } from "../shared/format.ts";
import { LiveChart } from "../shared/live-chart.ts";
import { ENGINE_NAMES, type EngineName } from "./engines.ts";
import type { Race } from "./race.ts";
import { verdict } from "./verdict.ts";
import { CATEGORIES, type Sales } from "./workload.ts";

const NONE = "–";

const chart = new LiveChart(byId("time-chart"), {
  lines: [{ color: "warm" }, { color: "cool" }, { color: "third" }],
  format: formatDuration,
  windowSeconds: 30,
  logarithmic: true,
  axis: { filter: (_, ticks) => ticks.map(onlyPowerOfTen), grid: { show: false } },
});
let chartSeconds = 0;

function onlyPowerOfTen(tick: number): number | null {
  return Number.isInteger(Math.log10(tick)) ? tick : null;
}

/** Empties everything that came from the graphs that are being replaced. */
export function showBuilding(): void {
  clearFigures();
  for (const name of ENGINE_NAMES) showTable(name, "Latest change", []);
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
  for (const { name, results } of entrants) {
    showTable(
      name,
      `Latest change: shop ${formatCount(lastChanged + 1)}`,
      results.rows(lastChanged),
    );
  }
  const updates = formatQuantity(checked, "update");
  if (mismatches === 0) showCheck("badge good", `Same output on ${updates}`);
  else showCheck("badge bad", `Outputs differ on ${formatCount(mismatches)} of ${updates}`);
}

/** Every category has a row, so that the page holds still when a shop has no sales in one. */
function showTable(name: EngineName, caption: string, sales: Sales[]): void {
  const rows = CATEGORIES.map((category) => {
    const row = sales.find((candidate) => candidate.category === category);
    const figures = row ? [formatCount(row.orders), `$${formatCount(row.revenue)}`] : [NONE, NONE];
    const cells = [category, ...figures].map((textContent) => element("td", { textContent }));
    return element("tr", {}, cells);
  });
  setFields(byId(name), { caption });
  find("tbody", byId(name)).replaceChildren(...rows);
}

function showCheck(className: string, text: string): void {
  byId("check").className = className;
  setText(byId("check"), text);
}
