import { byId, element, setFields, setText } from "../shared/dom.js";
import { formatCount, formatDuration, formatQuantity, formatRounded } from "../shared/format.js";
import { LiveChart } from "../shared/live-chart.js";

const chart = new LiveChart(byId("time-chart"), {
  lines: [{ color: "warm" }, { color: "cool" }, { color: "third" }],
  format: formatDuration,
  windowSeconds: 30,
  logarithmic: true,
  axis: { filter: (_, ticks) => ticks.map(onlyPowerOfTen), grid: { show: false } },
});

function onlyPowerOfTen(tick) {
  return Number.isInteger(Math.log10(tick)) ? tick : null;
}

function compareWithStock(ms, stockMs) {
  if (ms === 0 || stockMs === 0) return "Too quick for this browser's clock";
  return ms <= stockMs
    ? `${formatRounded(stockMs / ms)}× as fast as stock`
    : `${formatRounded(ms / stockMs)}× stock's time`;
}

function resultRow({ category, orders, revenue }) {
  const cells = [category, formatCount(orders), `$${formatCount(revenue)}`];
  return element(
    "tr",
    {},
    cells.map((textContent) => element("td", { textContent })),
  );
}

export function showLoading() {
  chart.clear();
  byId("check").className = "badge";
  setText(byId("check"), "Building the graphs…");
}

/** Shows the latest round, which ended at `seconds` on the chart's clock. */
export function showRound(race, seconds) {
  const medians = race.medians();
  for (const { name, results } of race.entrants) {
    const { ms, visits } = medians[name];
    setFields(byId(name), {
      time: formatDuration(ms),
      visits: formatCount(visits),
      verdict: name === "stock" ? "The baseline" : compareWithStock(ms, medians.stock.ms),
      caption: `Latest change: shop ${formatCount(race.lastChanged + 1)}`,
    });
    const rows = results.rows(race.lastChanged).map(resultRow);
    byId(name)
      .querySelector("tbody")
      .replaceChildren(...rows);
    byId(name).style.setProperty("--rows", rows.length);
  }

  // A logarithmic axis has no place for a time that the clock rounded to zero.
  chart.push(
    seconds,
    Object.values(medians).map(({ ms }) => ms || null),
  );
  chart.draw();

  const updates = formatQuantity(race.checked, "update");
  const agree = race.mismatches === 0;
  byId("check").className = agree ? "badge good" : "badge bad";
  setText(
    byId("check"),
    agree ? `Same output on ${updates}` : `Outputs differ on ${race.mismatches} of ${updates}`,
  );
}
