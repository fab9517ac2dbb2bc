// Connects the controls to a storm, and drives it from animation frames.

import { chosenActivations, showBackend } from "../shared/backend.js";
import { pauseButton, slider } from "../shared/controls.js";
import { byId } from "../shared/dom.js";
import { formatBytes, formatCompact, formatCount, formatDuration } from "../shared/format.js";
import { clearCharts, drawCharts, sample } from "./charts.js";
import { showReadouts } from "./readouts.js";
import { Storm } from "./storm.js";
import { buildTree, lightTree } from "./tree.js";
import { WorkerSource } from "./worker-source.js";

/** A longer gap between frames, as in a hidden tab, counts as only this. */
const MAX_FRAME_MS = 100;

/** Figures that changed on every frame could not be read. */
const READOUT_INTERVAL_MS = 100;

const rate = slider("rate", {
  stops: [100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6],
  initial: 1e3,
  format: (perSecond) => `${formatCompact(perSecond)}/s`,
});
const stepInterval = slider("interval", {
  stops: [100, 250, 500, 1000, 2000, 4000, 8000],
  initial: 4000,
  format: formatDuration,
});
const operators = slider("operators", {
  stops: [64, 256, 512, 1024, 2048, 4096],
  initial: 1024,
  format: formatCount,
});
const growthFactor = slider("growth", {
  stops: [1.25, 1.5, 2, 3, 4, 8],
  initial: 2,
  format: (factor) => `${factor}×`,
});
const maxBytes = slider("cap", {
  stops: [2 ** 11, 2 ** 14, 2 ** 17, 2 ** 20],
  initial: 2 ** 20,
  format: formatBytes,
});
const pause = pauseButton("pause");
const dropButtons = document.querySelectorAll("[data-reader]");

let storm;
let worker;
let lastFrameMs = performance.now();
let lastReadoutMs = 0;

function reset() {
  worker?.dispose();
  storm?.dispose();
  storm = new Storm({
    Activations: chosenActivations(),
    operatorCount: operators.value,
    growthFactor: growthFactor.value,
    maxBytes: maxBytes.value,
  });
  const shares = storm.lanes.map((lane) => lane.workerShare);
  worker = new WorkerSource(shares, pause.paused);
  for (const button of dropButtons) button.ariaDisabled = "false";
  showBackend(storm.compacting.queue);
  buildTree(storm);
  clearCharts();
  sample(storm);
  drawCharts();
  show();
}

function step() {
  storm.step();
  sample(storm);
  drawCharts();
  show();
}

function show() {
  showReadouts(storm, worker, stepInterval.value);
  lightTree(storm);
}

function frame(nowMs) {
  const elapsedMs = Math.min(Math.max(nowMs - lastFrameMs, 0), MAX_FRAME_MS);
  lastFrameMs = nowMs;
  if (!pause.paused) {
    storm.blow(elapsedMs, { rate: rate.value, style: byId("style").value });
    sample(storm);
    if (storm.nowMs - storm.lastStepMs >= stepInterval.value) step();
    else drawCharts();
  }
  if (nowMs - lastReadoutMs >= READOUT_INTERVAL_MS) {
    lastReadoutMs = nowMs;
    show();
  }
  requestAnimationFrame(frame);
}

// These are fixed when a queue or its dataflow is made.
for (const input of [operators.input, growthFactor.input, maxBytes.input, byId("store")]) {
  input.addEventListener("change", reset);
}
byId("reset").addEventListener("click", reset);
byId("step").addEventListener("click", step);
pause.button.addEventListener("click", () => {
  worker.setPaused(pause.paused);
  show();
});
for (const button of dropButtons) {
  button.addEventListener("click", () => {
    storm.drop(button.dataset.reader);
    // Not `disabled`, which would take the keyboard's focus away. Dropping twice counts once.
    button.ariaDisabled = "true";
    show();
  });
}

reset();
requestAnimationFrame(frame);
