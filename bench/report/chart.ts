// The chart of docs/performance.md, drawn by ECharts from the rows of the `amortized` suite.

import { init } from "echarts";
import type { Row } from "../results.ts";
import { formatNumber, grouped } from "./table.ts";

/** Okabe and Ito's palette, which survives colour blindness. */
const COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

const AXIS = { nameLocation: "middle", axisLabel: { formatter: formatNumber } };

/** An SVG with a line for each number of paths. */
export function amortizedChart(rows: Row[]): string {
  const chart = init(null, null, { renderer: "svg", ssr: true, width: 760, height: 400 });
  chart.setOption({
    animation: false,
    backgroundColor: "#fff",
    color: COLORS,
    textStyle: { fontFamily: "sans-serif" },
    title: {
      text: "The cost of an activation, compaction included",
      top: 12,
      textStyle: { fontSize: 15 },
    },
    legend: { top: 42 },
    grid: { top: 84, left: 80, right: 48, bottom: 56 },
    xAxis: {
      ...AXIS,
      name: "activations in one step",
      nameGap: 30,
      type: "log",
      min: 1e3,
      max: 1e7,
    },
    yAxis: { ...AXIS, name: "ns each", nameGap: 44, type: "value" },
    series: grouped(rows, (row) => row.paths).map((line) => ({
      name: `${formatNumber(Number(line[0].paths))} paths`,
      type: "line",
      symbol: "circle",
      symbolSize: 7,
      data: line.map((row) => [row.activations, row["ns each"]]),
    })),
  });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}
