import { describe, expect, test } from "vitest";
import { holdTimers } from "./clocks.ts";
import { eventually, press, useBrowser } from "./harness.ts";
import { blow, openPaused, slide } from "./still-storm.ts";

const open = useBrowser();

const UPRIGHT = { width: 390, height: 720 };
const SIDEWAYS = { width: 720, height: 390 };
const FINGER_PX = 44;

/** The matches of `selector` that are off the screen, or under something else. */
function outOfSight(page, selector) {
  return page.$$eval(selector, (all) => {
    if (all.length === 0) return ["no match"];
    const hidden = all.filter((one) => {
      const { left, top, width, height } = one.getBoundingClientRect();
      const hits = [0.25, 0.75].map((share) =>
        document.elementFromPoint(left + width / 2, top + share * height),
      );
      return !hits.every((hit) => one.contains(hit));
    });
    return hidden.map((one) => one.id || one.outerHTML);
  });
}

test.each([
  ["storm/", UPRIGHT, "#sawtooth, #ramp, #compacting dd, #uncompacted dd"],
  ["storm/", SIDEWAYS, "#sawtooth, #compacting dd"],
  ["live-queries/", UPRIGHT, "#engines dd, .verdict, #check"],
  ["live-queries/", SIDEWAYS, "#stock dd, #scheduled dd"],
])(
  "on %s at %j, the controls share the first screen with their effects, and stay",
  async (path, viewport, effects) => {
    const page = await open(path, { viewport });
    const controls = ".controls :is(input, select, button)";
    expect(await outOfSight(page, `header p, ${controls}, ${effects}`)).toEqual([]);
    for (const control of await page.locator(controls).all()) await control.focus();
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.evaluate(() => scrollTo(0, 600));
    expect(await outOfSight(page, controls)).toEqual([]);
  },
);

test.each(["", "storm/", "live-queries/"])(
  "on /%s, a finger can hit every link and control",
  async (path) => {
    const page = await open(path, { viewport: UPRIGHT });
    const heights = await page.$$eval("a, button, input, select", (all) =>
      all.map((one) => one.getBoundingClientRect().height),
    );
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(FINGER_PX);
  },
);

/** Puts a finger down at `x` and `y`, moves it by `right` and `down`, and lifts it. */
async function swipe(page, { x, y }, { right, down }) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  for (const share of [0.25, 0.5, 0.75, 1]) {
    await touch("touchMove", { x: x + share * right, y: y + share * down });
  }
  await touch("touchEnd");
}

/** A point on a slider's track, at `share` of its length. */
async function onTrack(slider, share) {
  const { x, y, width, height } = await slider.boundingBox();
  return { x: x + share * width, y: y + height / 2 };
}

describe.each(["storm/", "live-queries/"])("on %s", (path) => {
  /** Opens the page for a finger. `window.heard` lists the sliders that told it of a change. */
  async function openTouch() {
    const page = await open(path, { viewport: UPRIGHT, hasTouch: true, init: holdTimers });
    await page.$$eval("input", (all) => {
      window.heard = [];
      for (const one of all) one.addEventListener("input", () => window.heard.push(one.id));
    });
    return page;
  }

  const settings = (page) =>
    page.$$eval("input", (all) => all.map(({ value, ariaValueText }) => [value, ariaValueText]));
  const heard = (page) => page.evaluate(() => window.heard.splice(0));

  test("a swipe up from any slider scrolls the page, and changes no setting", async () => {
    for (let index = 0, count = 1; index < count; index++) {
      // Each swipe gets a new page, since the last one may still be scrolling.
      const page = await openTouch();
      const before = await settings(page);
      count = before.length;
      const start = await onTrack(page.locator("input").nth(index), 0.15);
      await swipe(page, start, { right: 30, down: -200 });
      await eventually(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
      await eventually(() => settings(page)).toEqual(before);
      expect(await heard(page)).toEqual([]);
      await page.close();
    }
  });

  test("a tap on a track, or a drag along it, moves the slider", async () => {
    const page = await openTouch();
    const slider = page.locator("#operators");
    const { x, y } = await onTrack(slider, 0.02);
    await page.touchscreen.tap(x, y);
    await eventually(() => heard(page)).toEqual(["operators"]);
    expect(await slider.getAttribute("aria-valuetext")).toMatch(/^(64|100)$/);
    await swipe(page, { x, y }, { right: 170, down: 10 });
    await eventually(() => slider.getAttribute("aria-valuetext")).toMatch(/^(4,096|10,000)$/);
  });

  test("a tap on a label gives its control the focus, and changes no setting", async () => {
    const page = await openTouch();
    for (const label of await page.locator(".control label").all()) {
      const { x, y, width, height } = await label.boundingBox();
      await page.touchscreen.tap(x + width / 3, y + 0.8 * height);
      const id = await label.getAttribute("for");
      await eventually(() => page.evaluate(() => document.activeElement.id)).toBe(id);
    }
    expect(await heard(page)).toEqual([]);
  });

  test("Tab reaches every control before anything that would scroll the page", async () => {
    const page = await open(path, { viewport: UPRIGHT, init: holdTimers });
    await page.locator("nav a").last().focus();
    for (const control of await page.locator(".controls :is(input, select, button)").all()) {
      await page.keyboard.press("Tab");
      expect(await control.evaluate((one) => [one.matches(":focus"), scrollY])).toEqual([true, 0]);
    }
  });
});

/** The text of whatever is wider than its box, and of figures that are too close to tell apart. */
function crowded(page) {
  return page.evaluate(() => {
    const boxes = document.querySelectorAll("html, .card, .control, .buttons, button, dl > div");
    const tooWide = [...boxes].filter((one) => one.scrollWidth > one.clientWidth);
    const tooClose = [...document.querySelectorAll("dl > div + div")].filter((one) => {
      const { top, left } = one.getBoundingClientRect();
      const previous = one.previousElementSibling.getBoundingClientRect();
      return top === previous.top && left - previous.right < 9;
    });
    return [...tooWide, ...tooClose].map((one) => one.textContent.trim().slice(0, 40));
  });
}

async function openFullestStorm() {
  const page = await openPaused(open);
  await slide(page, { "Source rate": 8, "Step interval": 6 });
  await blow(page, 1.5);
  return page;
}

async function openDensestRace() {
  const page = await open("live-queries/");
  await press(page, "Queries per update", "End");
  await eventually(() => page.textContent("#separate dl")).toContain("20,000");
  await page.click("#pause");
  return page;
}

test.each([
  ["the storm", openFullestStorm],
  ["live queries", openDensestRace],
])("the longest figures of %s fit at every size of screen and text", async (_, openPage) => {
  const page = await openPage();
  const session = await page.context().newCDPSession(page);
  const upright = [320, 360, 390, 430, 600, 860, 1000, 1280].map((width) => [width, 720]);
  for (const standard of [16, 24, 32]) {
    await session.send("Page.setFontSizes", { fontSizes: { standard } });
    for (const [width, height] of [...upright, [568, 320], [667, 375], [844, 390]]) {
      await page.setViewportSize({ width, height });
      expect(await crowded(page), `${width} px wide, with ${standard} px text`).toEqual([]);
    }
  }
});

test("on a small phone on its side, the controls of live queries form one column", async () => {
  const page = await open("live-queries/", { viewport: { width: 568, height: 320 } });
  await press(page, "Queries per update", "End");
  const lefts = await page.$$eval(".controls > *", (all) => all.map((one) => one.offsetLeft));
  expect(new Set(lefts).size).toBe(1);
  expect(await outOfSight(page, ".controls :is(label, output, input, select, button)")).toEqual([]);
});
