import { describe, expect, test } from "vitest";
import { holdTimers } from "./clocks.ts";
import {
  colorsDrawn,
  eventually,
  field,
  numberIn,
  press,
  push,
  readout,
  useBrowser,
} from "./harness.ts";

const open = useBrowser();

/** A build or a round takes one timeout to begin, and one for each engine. */
const TURNS_PER_JOB = 4;
/** The updates in a round that touches one query at a time. */
const SPARSE_ROUND = 50;
const NO_UPDATE = "Built. No update yet";
const BUILDING = "Building the graphs…";

const visits = (page, engine) => numberIn(field(page, engine, "visits"));
const verdict = (page) => field(page, "scheduled", "verdict").textContent();

async function checked(page) {
  const check = page.locator("#check");
  return (await check.textContent()) === NO_UPDATE ? 0 : numberIn(check);
}

function turns(page, count) {
  return page.evaluate(async (count) => {
    for (let turn = 0; turn < count; turn++) await window.nextTurn();
  }, count);
}

/** Gives the page the time for `count` builds or rounds. */
const jobs = (page, count) => turns(page, count * TURNS_PER_JOB);

/** Opens the smallest race, built and paused. It moves only through {@link turns}. */
async function openStill(options) {
  const page = await open("live-queries/", { ...options, init: holdTimers });
  await push(page, "Pause");
  await press(page, "Operators", "Home");
  await jobs(page, 1);
  return page;
}

async function step(page) {
  await push(page, "Step");
  await jobs(page, 1);
}

async function expectNoFigures(page) {
  expect(await page.locator("dd").allTextContents()).toEqual(Array(6).fill("–"));
  expect(await page.locator(".verdict").allTextContents()).toEqual(
    Array(3).fill("Waiting for a round"),
  );
}

async function expectAgreement(page) {
  expect(await page.textContent("#check")).toMatch(/^Same output on/);
  const [stock, ...others] = await page.locator("tbody").allTextContents();
  expect(stock).toContain("$");
  expect(others).toEqual([stock, stock]);
}

test("10,000 operators give the same output on sparse and on dense updates", async () => {
  const page = await open("live-queries/");
  await eventually(() => visits(page, "stock")).toBe(20_000);
  expect(await page.textContent("#backend")).toBe("Wasm kernel");
  expect(await visits(page, "scheduled")).toBeLessThanOrEqual(10);
  expect(await visits(page, "separate")).toBe(20);
  await expectAgreement(page);

  await press(page, "Queries per update", "End");
  await eventually(() => visits(page, "scheduled")).toBeGreaterThan(5000);
  expect(await visits(page, "separate")).toBe(20_000);
  await expectAgreement(page);
});

test("at both ends of each slider, the figures are those of its label", async () => {
  const page = await openStill();
  for (const [operatorsKey, densityKey, operators, density, stock, separate] of [
    ["Home", "Home", "100", "1 of 10", 200, 20],
    ["Home", "End", "100", "10 of 10", 200, 200],
    ["End", "End", "10,000", "1,000 of 1,000", 20_000, 20_000],
    ["End", "Home", "10,000", "1 of 1,000", 20_000, 20],
  ]) {
    await press(page, "Operators", operatorsKey);
    await press(page, "Queries per update", densityKey);
    await jobs(page, 1);
    await step(page);
    expect([await readout(page, "operators"), await readout(page, "density")]).toEqual([
      operators,
      density,
    ]);
    expect([await visits(page, "stock"), await visits(page, "separate")]).toEqual([
      stock,
      separate,
    ]);
  }
});

test("at every size, each stop of the density touches more queries, up to all of them", async () => {
  const page = await openStill();
  for (const queryCount of [10, 30, 100, 300, 1000]) {
    await press(page, "Queries per update", "Home");
    let touched = 1;
    for (let stops = Number(await page.getAttribute("#density", "max")); stops > 0; stops--) {
      await press(page, "Queries per update", "ArrowRight");
      const next = await numberIn(page.locator('output[for="density"]'));
      expect(next).toBeGreaterThan(touched);
      touched = next;
    }
    expect(touched).toBe(queryCount);
    await press(page, "Operators", "ArrowRight");
  }
});

test("the density comes back to the user's choice when there are queries enough", async () => {
  const page = await openStill();
  await press(page, "Operators", "End");
  await page.getByLabel("Queries per update", { exact: true }).fill("4");
  const seen = [await readout(page, "density")];
  for (const key of [...Array(4).fill("ArrowLeft"), ...Array(4).fill("ArrowRight")]) {
    await press(page, "Operators", key);
    seen.push(await readout(page, "density"));
  }
  const down = ["30 of 1,000", "30 of 300", "30 of 100", "30 of 30"];
  expect(seen).toEqual([...down, "10 of 10", ...down.toReversed()]);
});

/** Presses the Operators slider at its second stop, and does not let go. */
async function holdOperators(page) {
  const { x, y, width, height } = await page.locator("#operators").boundingBox();
  await page.mouse.move(x + width / 4, y + height / 2);
  await page.mouse.down();
}

// Each control, and what the stock and separate engines then visit.
describe.each([
  ["the density", (page) => press(page, "Queries per update", "End"), [200, 200], "Wasm kernel"],
  ["the operators", (page) => press(page, "Operators", "ArrowRight"), [600, 20], "Wasm kernel"],
  ["a held slider", holdOperators, [600, 20], "Wasm kernel"],
  ["the store", (page) => press(page, "Store", "ArrowDown"), [200, 20], "Pure store"],
  ["Reset", (page) => push(page, "Reset"), [200, 20], "Wasm kernel"],
])("%s", (_, use, expected, backend) => {
  test.each([
    ["while paused", undefined],
    ["during a round", "Step"],
    ["during a build", "Reset"],
  ])("%s clears the figures, until a round has run under the new settings", async (_, button) => {
    const page = await openStill();
    await step(page);
    expect(await visits(page, "stock")).toBe(200);
    if (button) {
      await push(page, button);
      await turns(page, 2);
    }

    await use(page);
    await expectNoFigures(page);
    await jobs(page, 2);
    await expectNoFigures(page);

    await step(page);
    expect([await visits(page, "stock"), await visits(page, "separate")]).toEqual(expected);
    expect(await page.textContent("#backend")).toBe(backend);
    await expectAgreement(page);
  });
});

test("a build empties the tables, and Step pressed during it runs one round afterwards", async () => {
  const page = await openStill();
  await step(page);
  await push(page, "Reset");
  await turns(page, 2);
  expect(await page.textContent("#check")).toBe(BUILDING);
  expect(await page.textContent("#stock-rows tbody")).not.toContain("$");
  await push(page, "Step");
  await jobs(page, 4);
  expect(await checked(page)).toBe(SPARSE_ROUND);
});

test("Resume and Pause pressed during a build take effect after it", async () => {
  const page = await openStill();
  for (const [button, rounds] of [
    ["Resume", 2],
    ["Pause", 0],
  ]) {
    await push(page, "Reset");
    await turns(page, 2);
    await push(page, button);
    await turns(page, 2 + 2 * TURNS_PER_JOB);
    expect(await checked(page)).toBe(rounds * SPARSE_ROUND);
  }
});

test("presses of Step do not pile up, and Pause forgets one that waits", async () => {
  const page = await openStill();
  for (let presses = 0; presses < 5; presses++) await push(page, "Step");
  await jobs(page, 5);
  expect(await checked(page)).toBe(SPARSE_ROUND);

  for (const button of ["Step", "Resume", "Pause"]) await push(page, button);
  await jobs(page, 5);
  expect(await checked(page)).toBe(SPARSE_ROUND);
});

test("Step pauses a running race, and runs one more round", async () => {
  const page = await openStill();
  await push(page, "Resume");
  await jobs(page, 2);
  await push(page, "Step");
  expect(await page.textContent("#pause")).toBe("Resume");
  await jobs(page, 5);
  expect(await checked(page)).toBe(3 * SPARSE_ROUND);
});

test("there is no verdict before the fifth round, after a build or a change of density", async () => {
  const page = await openStill();
  await push(page, "Resume");
  for (const key of ["Home", "End"]) {
    await press(page, "Queries per update", key);
    await jobs(page, 4);
    expect(await verdict(page)).toBe("Warming up: round 4 of 5");
    await jobs(page, 1);
    expect(await verdict(page)).toMatch(/stock|Too quick/);
  }
});

test.each([
  ["between rounds", 0],
  ["during a round", 2],
])("moving the density away and back %s starts a fresh warm-up", async (_, turnsIntoRound) => {
  const page = await openStill();
  for (let steps = 0; steps < 7; steps++) await step(page);
  if (turnsIntoRound > 0) await push(page, "Step");
  await turns(page, turnsIntoRound);
  await press(page, "Queries per update", "ArrowRight");
  await press(page, "Queries per update", "ArrowLeft");
  await jobs(page, 1);
  await expectNoFigures(page);
  await step(page);
  expect(await verdict(page)).toBe("Warming up: round 1 of 5");
});

test.each([
  ["Reset", (page) => push(page, "Reset")],
  ["the operators", (page) => press(page, "Operators", "ArrowRight")],
  ["the store", (page) => press(page, "Store", "ArrowDown")],
])("a build for %s forgets a Step that was waiting", async (_, rebuild) => {
  const page = await openStill();
  await push(page, "Reset");
  await turns(page, 2);
  await push(page, "Step");
  await rebuild(page);
  await jobs(page, 4);
  expect(await page.textContent("#check")).toBe(NO_UPDATE);
  await expectNoFigures(page);
});

/** Makes the engines take `lapsMs` for a round, and keeps the texts that the chart then draws. */
function fixLaps(lapsMs) {
  let nowMs = 0;
  let readings = 0;
  // The page reads the clock before the round, and before and after each engine's lap.
  performance.now = () => (nowMs += ++readings % 2 === 1 ? (lapsMs[(readings - 3) / 2] ?? 0) : 0);
  const context = CanvasRenderingContext2D.prototype;
  const { fillText } = context;
  window.labels = [];
  context.fillText = function (text, ...place) {
    window.labels.push(text);
    fillText.call(this, text, ...place);
  };
}

test.each([
  [
    [20, 30, 40],
    ["10 ms", "100 ms"],
  ],
  [
    [90, 100, 110],
    ["10 ms", "100 ms", "1 s"],
  ],
  [
    [100, 100, 100],
    ["100 ms", "1 s"],
  ],
])("one round of %j ms an update draws three marks, between the labels %j", async (ms, labels) => {
  const page = await openStill();
  expect(await page.textContent("#check")).toBe(NO_UPDATE);
  expect(await colorsDrawn(page, "time-chart")).toEqual([]);
  await page.evaluate(
    fixLaps,
    ms.map((each) => each * SPARSE_ROUND),
  );
  await step(page);
  expect(await colorsDrawn(page, "time-chart")).toEqual(["warm", "cool", "third"]);
  const drawn = await page.evaluate(() => window.labels);
  expect(drawn.slice(drawn.indexOf("30 s") + 1)).toEqual(labels);
});

test.each([320, 390, 900])("at %i px, nothing moves as the figures change", async (width) => {
  const page = await openStill({ viewport: { width, height: 740 } });
  await push(page, "Reset");
  await push(page, "Resume");
  const layouts = await page.evaluate(async (turnCount) => {
    const seen = new Set();
    for (let turn = 0; turn < turnCount; turn++) {
      const parts = [...document.querySelectorAll("section, table, .badge")];
      seen.add(parts.map((part) => part.getBoundingClientRect().top + scrollY).join());
      await window.nextTurn();
    }
    return [...seen];
  }, 25 * TURNS_PER_JOB);
  expect(await checked(page)).toBeGreaterThan(1000);
  expect(layouts).toHaveLength(1);
});
