// Connects the controls to a race, and runs its rounds.

import { chosenActivations, showBackend } from "../shared/backend.js";
import { pauseButton, slider } from "../shared/controls.js";
import { byId } from "../shared/dom.js";
import { formatCount } from "../shared/format.js";
import { Race } from "./race.ts";
import { showLoading, showRound } from "./view.js";
import { OPERATORS_PER_QUERY } from "./workload.ts";

/** The rest between rounds, which keeps the page responsive and its figures readable. */
const REST_MS = 150;

const queries = slider("operators", {
  stops: [10, 30, 100, 300, 1000],
  initial: 1000,
  format: (count) => `${formatCount(count * OPERATORS_PER_QUERY)} in ${formatCount(count)} queries`,
});
const touchedAt = (share) => Math.max(1, Math.round(share * queries.value));
const density = slider("density", {
  stops: [0, 0.01, 0.03, 0.1, 0.3, 0.6, 1],
  initial: 0,
  format: (share) => `${formatCount(touchedAt(share))} of ${formatCount(queries.value)}`,
});
const pause = pauseButton("pause");

let race;
let queue;
let seconds = 0;
let rebuildWanted = true;
let roundsWanted = 0;

async function rebuild() {
  rebuildWanted = false;
  showLoading();
  queue?.dispose();
  queue = new (chosenActivations())();
  showBackend(queue);
  race = new Race({ queryCount: queries.value, queue });
  await race.load();
  seconds = 0;
  roundsWanted = 1;
}

// Controls only leave requests, so that rounds and rebuilds never overlap.
async function tick() {
  if (rebuildWanted) await rebuild();
  if (!rebuildWanted && (!pause.paused || roundsWanted > 0)) {
    roundsWanted = Math.max(0, roundsWanted - 1);
    const start = performance.now();
    await race.round(Math.min(touchedAt(density.value), race.queryCount));
    showRound(race, seconds);
    seconds += (performance.now() - start + REST_MS) / 1000;
  }
  setTimeout(tick, REST_MS);
}

const requestRebuild = () => (rebuildWanted = true);
queries.input.addEventListener("input", density.refresh);
queries.input.addEventListener("change", requestRebuild);
byId("store").addEventListener("change", requestRebuild);
byId("reset").addEventListener("click", requestRebuild);
byId("step").addEventListener("click", () => roundsWanted++);

setTimeout(tick);
