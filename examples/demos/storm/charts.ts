import { byId } from "../shared/dom.ts";
import { formatBytes, formatCompact } from "../shared/format.ts";
import { LiveChart, type Line } from "../shared/live-chart.ts";
import type { Report } from "./report.ts";

const WINDOW_SECONDS = 10;

/** The uncompacted queue's line is the wider, so that both show where they are equal. */
const BOTH_QUEUES: Line[] = [
  { color: "warm", filled: true, width: 4.5 },
  { color: "cool", filled: true },
];

const entriesChart = (id: string, lines: Line[]) =>
  new LiveChart(byId(id), {
    lines,
    format: formatCompact,
    windowSeconds: WINDOW_SECONDS,
    axis: { size: 48 },
  });

const sawtooth = entriesChart("sawtooth", [
  { color: "cool", filled: true },
  { color: "muted", dash: [5, 4] },
]);
const ramp = entriesChart("ramp", BOTH_QUEUES);
const bytes = new LiveChart(byId("bytes-chart"), {
  lines: BOTH_QUEUES,
  format: formatBytes,
  windowSeconds: WINDOW_SECONDS,
  axis: { incrs: Array.from({ length: 30 }, (_, power) => 2 ** power) },
});
const charts = [sawtooth, ramp, bytes];

/** Draws what both queues have done since the report before. */
export function extendCharts(report: Report): void {
  const seconds = report.nowMs / 1000;
  report.compacting.swing.forEach((compacting, index) => {
    const uncompacted = report.uncompacted.swing[index];
    sawtooth.push(seconds, [compacting.pending, compacting.threshold]);
    ramp.push(seconds, [uncompacted.pending, compacting.pending]);
    bytes.push(seconds, [uncompacted.bytes, compacting.bytes]);
  });
  for (const chart of charts) chart.draw();
}

export function clearCharts(): void {
  for (const chart of charts) {
    chart.clear();
    chart.draw();
  }
}
