import { expect, test } from "vitest";
import { eventually, field, numberIn, press, push, useBrowser } from "./harness.ts";

const open = useBrowser();

const visits = (page, engine) => numberIn(field(page, engine, "visits"));
const checked = (page) => numberIn(page.locator("#check"));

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

test("size, store, pause, step and reset work from the keyboard", async () => {
  const page = await open("live-queries/");
  await push(page, "Pause");
  await press(page, "Operators", "Home");
  await press(page, "Store", "ArrowDown");
  await eventually(() => page.textContent("#backend")).toBe("Pure store");
  await eventually(() => visits(page, "stock")).toBe(200);

  // A paused page shows the load and one round of 50 updates, and then a round for each step.
  await eventually(() => checked(page)).toBe(51);
  await push(page, "Step");
  await eventually(() => checked(page)).toBe(101);
  await push(page, "Reset");
  await eventually(() => checked(page)).toBe(51);
  await push(page, "Resume");
  await eventually(() => checked(page)).toBeGreaterThan(101);
  await expectAgreement(page);
});
