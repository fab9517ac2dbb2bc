// Connects the controls to a storm, and drives it from animation frames.

import { createChosenQueue, showBackend } from "../shared/backend.ts";
import { Slider, pauseButton } from "../shared/controls.ts";
import { byId, setText } from "../shared/dom.ts";
import { markStarted } from "../shared/failure.ts";
import { formatBytes, formatCompact, formatCount, formatDuration } from "../shared/format.ts";
import { clearCharts, extendCharts } from "./charts.ts";
import type { Style } from "./dataflow.ts";
import { showReadouts } from "./readouts.ts";
import { Storm } from "./storm.ts";
import { buildTree, lightTree } from "./tree.ts";
import { WorkerSource } from "./worker-source.ts";

/** A longer gap between frames, as in a hidden tab, counts as only this. */
const MAX_FRAME_MS = 100;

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
  stops: [64, 256, 512, 1024, 2048, 4096],
  initial: 1024,
  format: formatCount,
});
const growthFactor = new Slider("growth", {
  stops: [1.25, 1.5, 2, 3, 4, 8],
  initial: 2,
  format: (factor) => `${factor}×`,
});
const maxBytes = new Slider("cap", {
  // The last holds the tallest ramp, the highest rate for the longest interval, in either store.
  stops: [2 ** 11, 2 ** 14, 2 ** 17, 2 ** 20, 2 ** 23, 2 ** 26, 2 ** 29],
  initial: 2 ** 29,
  format: formatBytes,
});
const pause = pauseButton("pause");
const dropButtons = document.querySelectorAll<HTMLButtonElement>("#subscription button");

let storm: Storm;
let worker: WorkerSource;
let lastFrameMs = performance.now();
let lastReadoutMs = 0;

function start(): void {
  storm = new Storm({
    createQueue: createChosenQueue,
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
  extendCharts(storm);
  show();
}

function restart(reason: string): void {
  worker.dispose();
  storm.dispose();
  start();
  setText(byId("restart"), `The run started again, because ${reason}.`);
}

function show(): void {
  showReadouts(storm, worker, stepInterval.value);
  lightTree(storm);
}

function frame(nowMs: number): void {
  const elapsedMs = Math.min(Math.max(nowMs - lastFrameMs, 0), MAX_FRAME_MS);
  lastFrameMs = nowMs;
  if (!pause.paused) {
    storm.blow(elapsedMs, {
      recordsPerSecond: rate.value,
      style: byId<HTMLSelectElement>("style").value as Style,
      stepIntervalMs: stepInterval.value,
    });
    extendCharts(storm);
  }
  if (nowMs - lastReadoutMs >= READOUT_INTERVAL_MS) {
    lastReadoutMs = nowMs;
    show();
  }
  requestAnimationFrame(frame);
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
byId("reset").addEventListener("click", () => restart("you pressed Reset"));
byId("step").addEventListener("click", () => {
  storm.step();
  extendCharts(storm);
  show();
});
pause.button.addEventListener("click", () => {
  worker.setPaused(pause.paused);
  show();
});
for (const button of dropButtons) {
  button.addEventListener("click", () => {
    storm.drop(button.value);
    // Not `disabled`, which would take the keyboard's focus away. Dropping twice counts once.
    button.ariaDisabled = "true";
    show();
  });
}

start();
markStarted();
requestAnimationFrame(frame);
