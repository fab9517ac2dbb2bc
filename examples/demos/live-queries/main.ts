// Connects the controls to a race, and runs its rounds.

import type { ActivationQueue } from "activation-queue";
import { chosenStore, showBackend } from "../shared/backend.ts";
import { Slider, pauseButton } from "../shared/controls.ts";
import { byId } from "../shared/dom.ts";
import { formatCount } from "../shared/format.ts";
import { markStarted } from "../shared/notices.ts";
import { createQueue } from "../shared/stores.ts";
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
/** Whether the density has moved since the last round began, if only away and back. */
let densityMoved = false;

async function build(): Promise<void> {
  buildWanted = false;
  queue?.dispose();
  queue = createQueue(chosenStore());
  showBackend(queue);
  race = new Race({ queryCount: queries.value, queue });
  await race.load();
  if (!buildWanted) showResults(race);
}

async function runRound(): Promise<void> {
  roundWanted = false;
  if (densityMoved) race.forgetLaps();
  densityMoved = false;
  const start = performance.now();
  await race.round(touched.value);
  // A control may have moved meanwhile, and this round's figures are for where it was.
  if (buildWanted) return;
  showResults(race);
  if (!densityMoved) showFigures(race, performance.now() - start + REST_MS);
}

// Controls only leave requests, so that rounds and builds never overlap.
async function tick(): Promise<void> {
  if (buildWanted) await build();
  else if (roundWanted || !pause.paused) await runRound();
  setTimeout(tick, REST_MS);
}

function requestBuild(): void {
  buildWanted = true;
  roundWanted = false;
  showBuilding();
}

// "input" fires as a label changes. "change" would wait until the slider is let go.
queries.input.addEventListener("input", () => {
  touched.limit(queries.value);
  requestBuild();
});
touched.input.addEventListener("input", () => {
  densityMoved = true;
  clearFigures();
});
byId("store").addEventListener("input", requestBuild);
byId("reset").addEventListener("click", requestBuild);
byId("step").addEventListener("click", () => {
  if (!pause.paused) pause.button.click();
  roundWanted = true;
});
pause.button.addEventListener("click", () => (roundWanted = false));

showBuilding();
markStarted();
setTimeout(tick);
