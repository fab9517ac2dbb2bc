// Connects the controls to a race, and runs its rounds.

import type { ActivationQueue } from "activation-queue";
import { createChosenQueue, showBackend } from "../shared/backend.ts";
import { Slider, pauseButton } from "../shared/controls.ts";
import { byId } from "../shared/dom.ts";
import { markStarted } from "../shared/failure.ts";
import { formatCount } from "../shared/format.ts";
import { Race } from "./race.ts";
import { clearFigures, showBuilding, showFigures, showResults } from "./view.ts";
import { OPERATORS_PER_QUERY } from "./workload.ts";

/** The rest between rounds, which keeps the page responsive and its figures readable. */
const REST_MS = 150;

/** How many queries an update can touch. Every stop of the other slider is among them. */
const TOUCHED_STOPS = [1, 3, 6, 10, 30, 60, 100, 300, 600, 1000];

const queries = new Slider("operators", {
  stops: [10, 30, 100, 300, 1000],
  initial: 1000,
  format: (count) => formatCount(count * OPERATORS_PER_QUERY),
});
const touched = new Slider("density", {
  stops: TOUCHED_STOPS,
  initial: 1,
  format: (count) => `${formatCount(count)} of ${formatCount(queries.value)}`,
});
const pause = pauseButton("pause");

let race: Race;
let queue: ActivationQueue | undefined;
let buildWanted = true;
/** A flag and not a count, so that presses of Step cannot pile up. */
let roundWanted = false;

async function build(): Promise<void> {
  buildWanted = false;
  queue?.dispose();
  queue = createChosenQueue();
  race = new Race({ queryCount: queries.value, queue });
  await race.load();
  if (buildWanted) return;
  showBackend(queue);
  showResults(race);
}

async function runRound(): Promise<void> {
  roundWanted = false;
  const { value } = touched;
  const start = performance.now();
  await race.round(value);
  // A control may have moved meanwhile, and this round's figures are for where it was.
  if (buildWanted) return;
  showResults(race);
  if (touched.value === value) showFigures(race, performance.now() - start + REST_MS);
}

// Controls only leave requests, so that rounds and builds never overlap.
async function tick(): Promise<void> {
  if (buildWanted) await build();
  else if (roundWanted || !pause.paused) await runRound();
  setTimeout(tick, REST_MS);
}

function requestBuild(): void {
  buildWanted = true;
  showBuilding();
}

// "input" fires as a label changes. "change" would wait until the slider is let go.
queries.input.addEventListener("input", () => {
  touched.setStops(TOUCHED_STOPS.filter((count) => count <= queries.value));
  requestBuild();
});
touched.input.addEventListener("input", clearFigures);
byId("store").addEventListener("input", requestBuild);
byId("reset").addEventListener("click", requestBuild);
byId("step").addEventListener("click", () => (roundWanted = true));
pause.button.addEventListener("click", () => (roundWanted = false));

showBuilding();
markStarted();
setTimeout(tick);
