import { expect, test } from "vitest";
import { useBrowser } from "./harness.ts";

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
    expect(await outOfSight(page, `${controls}, ${effects}`)).toEqual([]);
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
