import { byId } from "../shared/dom.ts";
import { formatBytes, formatCompact } from "../shared/format.ts";
import { LiveChart, type Line } from "../shared/live-chart.ts";
import type { Storm } from "./storm.ts";

const WINDOW_SECONDS = 10;

const entriesChart = (id: string, lines: Line[]) =>
  new LiveChart(byId(id), { lines, format: formatCompact, windowSeconds: WINDOW_SECONDS });

const sawtooth = entriesChart("sawtooth", [
  { color: "cool", filled: true },
  { color: "muted", dash: [5, 4] },
]);
const ramp = entriesChart("ramp", [
  { color: "warm", filled: true },
  { color: "cool", filled: true },
]);
const bytes = new LiveChart(byId("bytes-chart"), {
  lines: [
    { color: "warm", filled: true },
    { color: "cool", filled: true },
  ],
  format: formatBytes,
  windowSeconds: WINDOW_SECONDS,
  axis: { incrs: Array.from({ length: 30 }, (_, power) => 2 ** power), space: 24 },
});
const charts = [sawtooth, ramp, bytes];

/** Draws what both queues have done since the last call, at the storm's present time. */
export function extendCharts(storm: Storm): void {
  const seconds = storm.nowMs / 1000;
  const uncompactedSwing = storm.uncompacted.gauge.takeSwing();
  storm.compacting.gauge.takeSwing().forEach((compacting, index) => {
    const uncompacted = uncompactedSwing[index];
    sawtooth.push(seconds, [compacting.pending, compacting.threshold]);
    ramp.push(seconds, [uncompacted.pending, compacting.pending]);
    bytes.push(seconds, [uncompacted.bytes, compacting.bytes]);
  });
  for (const chart of charts) chart.draw();
}

export function clearCharts(): void {
  for (const chart of charts) chart.clear();
}
