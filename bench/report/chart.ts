// The chart of the `amortized` suite, drawn by ECharts.

import { init } from "echarts";
import type { Results } from "../results.ts";
import { numberIn, rowsOf } from "./lookup.ts";
import { formatNumber, grouped } from "./table.ts";

/** Okabe and Ito's palette, which survives colour blindness. */
const COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7"];
const PANELS = [
  { shape: "small", title: "Three small segments", left: 70 },
  { shape: "hashed", title: "A table and a hashed 32-bit id", left: 470 },
];
const PANEL_WIDTH = 320;
const TIME = "ns an activation";

const compact = (value: number): string => value.toLocaleString("en-US", { notation: "compact" });

/** An SVG with a panel for each shape of path, on one scale, and a line for each number of paths. */
export function amortizedChart(results: Results): string {
  const rows = rowsOf(results, "amortized", { group: "short" });
  const maxNs = 10 * Math.ceil(Math.max(...rows.map((row) => numberIn(row, TIME))) / 10);
  const chart = init(null, null, { renderer: "svg", ssr: true, width: 820, height: 400 });
  chart.setOption({
    animation: false,
    backgroundColor: "#fff",
    color: COLORS,
    textStyle: { fontFamily: "sans-serif" },
    title: [
      {
        text: "The cost of an activation, compaction included",
        top: 8,
        textStyle: { fontSize: 15 },
      },
      ...PANELS.map(({ title, left }) => ({
        text: title,
        left,
        top: 72,
        textStyle: { fontSize: 13 },
      })),
    ],
    legend: { top: 38, itemGap: 28 },
    grid: PANELS.map(({ left }) => ({ left, width: PANEL_WIDTH, top: 104, bottom: 56 })),
    xAxis: PANELS.map((_, gridIndex) => ({
      gridIndex,
      type: "log",
      min: 1e3,
      max: 1e7,
      name: "activations in one step",
      nameLocation: "middle",
      nameGap: 30,
      axisLabel: { formatter: compact },
    })),
    yAxis: PANELS.map((_, gridIndex) => ({
      gridIndex,
      max: maxNs,
      name: "ns each",
      nameLocation: "middle",
      nameGap: 36,
    })),
    series: PANELS.flatMap(({ shape }, panel) =>
      grouped(rowsOf(results, "amortized", { group: "short", shape }), (row) => row.paths).map(
        (line) => ({
          name: `${formatNumber(numberIn(line[0], "paths"))} paths`,
          type: "line",
          xAxisIndex: panel,
          yAxisIndex: panel,
          symbol: "circle",
          symbolSize: 7,
          data: line.map((row) => [row.activations, row[TIME]]),
        }),
      ),
    ),
  });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}
