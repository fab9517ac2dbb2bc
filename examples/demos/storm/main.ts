// Connects the controls to a storm on another thread, and drives it from animation frames.

import { chosenStore, showBackend } from "../shared/backend.ts";
import { Slider, pauseButton } from "../shared/controls.ts";
import { byId, setFields, setText } from "../shared/dom.ts";
import { formatBytes, formatCompact, formatCount, formatDuration } from "../shared/format.ts";
import { markStarted } from "../shared/notices.ts";
import { clearCharts, extendCharts } from "./charts.ts";
import type { Style } from "./dataflow.ts";
import { RateMeter } from "./rate-meter.ts";
import { clearReadouts, showReadouts } from "./readouts.ts";
import { RemoteStorm } from "./remote-storm.ts";
import type { Report } from "./report.ts";
import { CAP_STOPS, OPERATOR_STOPS } from "./shape.ts";
import { adviceToOverflow, describeRun } from "./status.ts";
import type { Setup, Weather } from "./storm.ts";
import { buildTree, lightTree } from "./tree.ts";

/** A longer gap between frames, as in a hidden tab or during a long step, counts as only this. */
const MAX_FRAME_MS = 250;

/** Figures that changed on every frame could not be read. */
const READOUT_INTERVAL_MS = 100;

const rate = new Slider("rate", {
  stops: [100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6],
  initial: 1e3,
  format: (perSecond) => `${formatCompact(perSecond)}/s`,
});
const stepInterval = new Slider("interval", {
  stops: [100, 250, 500, 1000, 2000, 4000, 8000],
  initial: 4000,
  format: formatDuration,
});
const operators = new Slider("operators", {
  stops: OPERATOR_STOPS,
  initial: 1024,
  format: formatCount,
});
const growthFactor = new Slider("growth", {
  stops: [1.25, 1.5, 2, 3, 4, 8],
  initial: 2,
  format: (factor) => `${factor}×`,
});
const maxBytes = new Slider("cap", {
  stops: CAP_STOPS,
  initial: 2 ** 29,
  format: formatBytes,
});
const pause = pauseButton("pause");
const dropButtons = document.querySelectorAll<HTMLButtonElement>("#subscription button");

let storm: RemoteStorm;
let meter: RateMeter;
/** Why the run last started again, if it has. */
let restartReason: string | undefined;
/** The time of the latest frame, and the time up to which the storm has been asked to blow. */
let frameMs = performance.now();
let blownToMs = frameMs;
let lastReadoutMs = -Infinity;

function chosenWeather(): Weather {
  return {
    recordsPerSecond: rate.value,
    style: byId<HTMLSelectElement>("style").value as Style,
    stepIntervalMs: stepInterval.value,
  };
}

function start(): void {
  const setup: Setup = {
    store: chosenStore(),
    operatorCount: operators.value,
    growthFactor: growthFactor.value,
    maxBytes: maxBytes.value,
  };
  storm = new RemoteStorm(showReport, showStatus);
  storm.send({ type: "start", setup, weather: chosenWeather(), paused: pause.paused });
  meter = new RateMeter(rate.value);
  lastReadoutMs = -Infinity;
  for (const button of dropButtons) button.ariaDisabled = "false";
  setFields(byId("squeezed"), { advice: adviceToOverflow(setup) });
  buildTree(setup.operatorCount);
  clearCharts();
  clearReadouts();
  showStatus();
}

function restart(reason: string): void {
  storm.dispose();
  byId("failure").hidden = true;
  restartReason = reason;
  start();
}

function showReport(report: Report): void {
  // The time that the thread took to start is not the storm's to make up.
  if (report.nowMs === 0) blownToMs = frameMs;
  extendCharts(report);
  if (!pause.paused) meter.record(blownToMs, report.sent);
  if (pause.paused || frameMs - lastReadoutMs >= READOUT_INTERVAL_MS) {
    lastReadoutMs = frameMs;
    showBackend(report);
    showReadouts(report);
    lightTree(report.operators);
    showStatus();
  }
}

function showStatus(): void {
  const { shortfall } = meter;
  rate.label(shortfall === undefined ? "" : `${formatCompact(shortfall)} of `);
  const run = { paused: pause.paused, isShortOfRate: shortfall !== undefined, restartReason };
  setText(byId("status"), describeRun(storm, run));
  if (!storm.latest) setText(byId("backend"), storm.failed ? "Not started" : "Starting…");
}

function frame(nowMs: number): void {
  requestAnimationFrame(frame);
  frameMs = nowMs;
  if (storm.isBusy) showStatus();
  else {
    const ms = Math.min(Math.max(nowMs - blownToMs, 0), MAX_FRAME_MS);
    blownToMs = nowMs;
    if (!pause.paused) storm.send({ type: "blow", ms });
  }
}

// These are fixed when a queue or its dataflow is made. "input" fires as a label changes, where
// "change" would wait until the slider is let go.
for (const [input, name] of [
  [operators.input, "number of operators"],
  [growthFactor.input, "growth factor"],
  [byId("store"), "store"],
  [maxBytes.input, "memory cap"],
] as const) {
  input.addEventListener("input", () => restart(`the ${name} changed`));
}
rate.input.addEventListener("input", () => (meter = new RateMeter(rate.value)));
for (const input of [rate.input, stepInterval.input, byId("style")]) {
  input.addEventListener("input", () => storm.send({ type: "weather", weather: chosenWeather() }));
}
byId("reset").addEventListener("click", () => restart("you pressed Reset"));
byId("step").addEventListener("click", () => storm.send({ type: "step" }));
pause.button.addEventListener("click", () => {
  meter.skipGap();
  storm.send({ type: "pause", paused: pause.paused });
  showStatus();
});
document.addEventListener("visibilitychange", () => meter.skipGap());
for (const button of dropButtons) {
  button.addEventListener("click", () => {
    storm.send({ type: "drop", readerName: button.value });
    // Not `disabled`, which would take the keyboard's focus away. Dropping twice counts once.
    button.ariaDisabled = "true";
  });
}

start();
markStarted();
requestAnimationFrame(frame);
