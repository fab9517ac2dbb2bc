// The charts of docs/performance.md, drawn by ECharts from the rows of a suite.

import { init, type EChartsCoreOption } from "echarts";
import { VERSUS, type Row } from "../results.ts";
import { formatNumber, grouped } from "./table.ts";

/** Okabe and Ito's palette, which survives colour blindness. */
const COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

const axis = (name: string, type: "log" | "value", extra: object = {}): object => ({
  name,
  type,
  nameLocation: "middle",
  nameGap: 30,
  axisLabel: { formatter: formatNumber },
  ...extra,
});

function render(title: string, height: number, options: EChartsCoreOption): string {
  const chart = init(null, null, { renderer: "svg", ssr: true, width: 760, height });
  chart.setOption({
    animation: false,
    backgroundColor: "#fff",
    color: COLORS,
    textStyle: { fontFamily: "sans-serif" },
    title: { text: title, top: 12, textStyle: { fontSize: 15 } },
    legend: { top: 42 },
    grid: { top: 84, left: 80, right: 48, bottom: 56 },
    ...options,
  });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}

/** A line for each number of paths. */
function linesByPaths(
  rows: Row[],
  point: (row: Row, index: number, line: Row[]) => object,
): object[] {
  return grouped(rows, (row) => row.paths).map((line) => ({
    name: `${formatNumber(Number(line[0].paths))} paths`,
    type: "line",
    symbol: "circle",
    symbolSize: 7,
    data: line.map(point),
  }));
}

const label = ({ group, load }: Row): string => `${group === "traces" ? "Timely: " : ""}${load}`;

export const CHARTS: Record<string, (rows: Row[]) => string> = {
  amortized: (rows) =>
    render("The cost of an activation, compaction included", 400, {
      xAxis: axis("activations in one step", "log", { min: 1e3, max: 1e7 }),
      yAxis: axis("ns each", "value", { nameGap: 44 }),
      series: linesByPaths(rows, (row) => [row.activations, row["ns each"]]),
    }),

  factor: (rows) =>
    render("Time against memory for 2,000,000 activations, by growth factor", 420, {
      xAxis: axis("peak bytes", "log"),
      yAxis: axis("ns each", "value", { nameGap: 44 }),
      series: linesByPaths(rows, (row, index, line) => ({
        value: [row["peak bytes"], row["ns each"]],
        // Under `minThreshold`, several factors behave alike: label the last of them.
        label: {
          show: line[index + 1]?.["compacted each"] !== row["compacted each"],
          formatter: String(row.growthFactor).replace("Infinity", "∞"),
          color: "inherit",
          position: "right",
          offset: [0, -7],
        },
      })),
    }),

  peers: (rows) =>
    render("How many times faster the Wasm entry is (left of the line, it loses)", 560, {
      grid: { top: 76, left: 190, right: 32, bottom: 52 },
      xAxis: axis("times faster", "log", { logBase: 2 }),
      yAxis: {
        type: "category",
        inverse: true,
        data: rows.map(label),
        splitLine: { show: true, lineStyle: { color: "#f0f0f0" } },
      },
      series: Object.entries({
        trie: "diamond",
        packed: "rect",
        sort: "circle",
        map: "triangle",
      }).map(([peer, symbol]) => ({
        name: `than ${peer}`,
        type: "scatter",
        symbol,
        symbolSize: 11,
        data: rows
          .map((row) => [row[VERSUS + peer], label(row)])
          .filter(([ratio]) => ratio !== null),
        markLine: {
          symbol: "none",
          label: { show: false },
          lineStyle: { color: "#333", type: "solid" },
          data: [{ xAxis: 1 }],
        },
      })),
    }),
};
