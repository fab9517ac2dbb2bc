// Drives a storm page whose clocks are held. Each action waits for the queues' thread to answer.

import { holdFrames, stopClock } from "./clocks.ts";
import * as harness from "./harness.ts";

const answered = (page) => page.evaluate(() => window.answered());

function thenAnswered(act) {
  return async (page, ...args) => {
    await act(page, ...args);
    await answered(page);
  };
}

export const press = thenAnswered(harness.press);
export const push = thenAnswered(harness.push);
export const choose = thenAnswered((page, label, value) =>
  page.getByLabel(label).selectOption(value),
);

/** Moves each slider that `stops` names to the stop with that index. */
export const slide = thenAnswered(async (page, stops) => {
  for (const [label, stop] of Object.entries(stops)) {
    await page.getByLabel(label, { exact: true }).fill(String(stop));
  }
});

/** Opens a paused storm with `open`. Its frames come only from {@link frames}. */
export async function openPaused(open, options) {
  const page = await open("storm/", { init: holdFrames, threadInit: stopClock, ...options });
  await push(page, "Pause");
  return page;
}

/** Gives the page the frames of `seconds`. */
export function frames(page, seconds) {
  return page.evaluate(
    async (count) => {
      for (let frame = 0; frame < count; frame++) {
        window.nextFrame();
        await window.answered();
      }
    },
    Math.round(seconds * 10),
  );
}

/** Lets the storm run for `seconds` of its own time, and pauses it again. */
export async function blow(page, seconds) {
  await push(page, "Resume");
  await frames(page, seconds);
  await push(page, "Pause");
}

export const figure = (page, card, name) => harness.numberIn(harness.field(page, card, name));
export const sent = (page) => harness.numberIn(page.locator("#sent"));
