import { byId } from "../shared/dom.js";
import { formatBytes, formatCompact } from "../shared/format.js";
import { LiveChart } from "../shared/live-chart.js";

const WINDOW_SECONDS = 10;

const entriesChart = (id, lines) =>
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
  axis: { incrs: Array.from({ length: 24 }, (_, power) => 2 ** power), space: 24 },
});
const charts = [sawtooth, ramp, bytes];

/** Records both queues' `stats()` at the storm's present time. */
export function sample(storm) {
  const [compacting, uncompacted] = storm.lanes.map(({ queue }) => queue.stats());
  const seconds = storm.nowMs / 1000;
  sawtooth.push(seconds, [compacting.pending, compacting.threshold]);
  ramp.push(seconds, [uncompacted.pending, compacting.pending]);
  bytes.push(seconds, [uncompacted.bytes, compacting.bytes]);
}

export function drawCharts() {
  for (const chart of charts) chart.draw();
}

export function clearCharts() {
  for (const chart of charts) chart.clear();
}
