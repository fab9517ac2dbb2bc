import { expect, test } from "vitest";
import { eventually, field, numberIn, press, push, useBrowser } from "./harness.ts";

const open = useBrowser();

/** The default dataflow has 1,024 operators, of which one in four is a source. */
const SOURCES = 256;

const figure = (page, card, name) => numberIn(field(page, card, name));
const sent = (page) => numberIn(page.locator("#sent"));

/**
 * Opens a paused storm. Its frames come only from {@link blow}, so what a test sees does not depend
 * on the machine's speed.
 */
async function openStill(options) {
  const page = await open("", options);
  await page.addInitScript(() => {
    let next;
    let nowMs = 1e9;
    window.requestAnimationFrame = (callback) => (next = callback);
    window.nextFrame = () => next((nowMs += 100));
  });
  await page.goto(`${page.url()}storm/`);
  await push(page, "Pause");
  return page;
}

/** Lets the storm run for `seconds` of its own time, and pauses it again. */
async function blow(page, seconds) {
  await push(page, "Resume");
  await page.evaluate((frames) => {
    for (let frame = 0; frame < frames; frame++) window.nextFrame();
  }, seconds * 10);
  await push(page, "Pause");
}

test.each([
  ["wasm", "Wasm kernel"],
  ["pure", "Pure store"],
])(
  "on the %s store, one queue stays small while the other keeps every request",
  async (store, name) => {
    const page = await openStill();
    await page.getByLabel("Store").selectOption(store);
    expect(await page.textContent("#backend")).toBe(name);
    expect(await page.isVisible("#fallback")).toBe(false);

    await blow(page, 3);
    expect(await sent(page)).toBeGreaterThan(4 * SOURCES);
    expect(await figure(page, "uncompacted", "pending")).toBe(await sent(page));
    expect(await figure(page, "uncompacted", "compactions")).toBe(0);
    const threshold = await figure(page, "compacting", "threshold");
    expect(threshold).toBeLessThanOrEqual(2 * SOURCES);
    expect(await figure(page, "compacting", "pending")).toBeLessThanOrEqual(threshold);
    expect(await figure(page, "compacting", "compactions")).toBeGreaterThan(0);

    const waiting = await page.locator("#tree .waiting").count();
    expect(waiting).toBeGreaterThan(0);
    await push(page, "Step");
    expect(await page.locator("#tree .ran:first-child").count()).toBe(waiting);
    expect(await figure(page, "uncompacted", "pending")).toBe(0);
    expect(await figure(page, "uncompacted", "ran")).toBe(await figure(page, "compacting", "ran"));

    await push(page, "Reset");
    expect(await sent(page)).toBe(0);
  },
);

test.each(["handles", "ack"])(
  "activating by %s stores one entry for each source",
  async (style) => {
    const page = await openStill();
    await page.getByLabel("Activate by").selectOption(style);
    // Twice, since a source must be able to wake again after it has run.
    for (let steps = 0; steps < 2; steps++) {
      await blow(page, 1);
      const waiting = await page.locator("#tree .waiting").count();
      expect(waiting).toBeGreaterThan(0);
      expect(await figure(page, "uncompacted", "pending")).toBe(waiting);
      await push(page, "Step");
    }
  },
);

test("the sliders work from the keyboard", async () => {
  const page = await openStill();
  await press(page, "Operators", "Home");
  expect(await page.locator("#tree i").count()).toBe(64);

  await press(page, "Growth factor", "End");
  await press(page, "Source rate", "Home");
  await blow(page, 3);
  expect(await sent(page)).toBeLessThanOrEqual(300);
  const threshold = await figure(page, "compacting", "threshold");
  expect(threshold % 8).toBe(0);
  expect(threshold).toBeGreaterThan(2 * 16);

  expect(await page.textContent("#steps")).toBe("0");
  await press(page, "Step interval", "Home");
  await blow(page, 1);
  expect(await page.textContent("#steps")).toBe("10");
});

test("dropping the last reader wakes its source, which stops", async () => {
  const page = await openStill();
  const state = () => page.getAttribute("#subscription", "data-state");
  await push(page, "Drop the chart");
  await push(page, "Step");
  expect(await state()).toBe("asleep");
  await push(page, "Drop the alerts");
  expect(await state()).toBe("activated");
  await push(page, "Step");
  expect(await state()).toBe("stopped");
});

test("the page explains a queue that reaches its cap, and then its CapacityError", async () => {
  const page = await openStill();
  await press(page, "Memory cap", "Home");
  await press(page, "Memory cap", "ArrowRight");
  await blow(page, 3);
  expect(await page.isVisible("#squeezed")).toBe(true);
  expect(await page.isVisible("#full")).toBe(false);

  await press(page, "Memory cap", "Home");
  await blow(page, 3);
  expect(await page.isVisible("#full")).toBe(true);
  expect(await field(page, "full", "error").textContent()).toMatch(/^CapacityError: .*2048/);

  // A drop needs room too, and a full queue still delivers what it accepted.
  await push(page, "Drop the chart");
  await push(page, "Drop the alerts");
  await push(page, "Step");
  expect(await figure(page, "uncompacted", "ran")).toBeGreaterThan(0);
  expect(await figure(page, "uncompacted", "pending")).toBe(1);
});

test.each([
  [true, "shared-memory"],
  [false, "message-port"],
])("with isolation %s, the worker's source delivers by %s", async (isolated, transport) => {
  const page = await open("storm/", { isolated });
  expect(await field(page, "worker", "transport").textContent()).toBe(transport);
  await press(page, "Step interval", "Home");
  await eventually(() => figure(page, "worker", "runs")).toBeGreaterThan(2);
});

test.each(["wasm", "pure"])(
  "at the highest rate on %s, the page obeys its controls",
  async (store) => {
    const page = await open("storm/");
    await page.getByLabel("Store").selectOption(store);
    await press(page, "Operators", "End");
    await press(page, "Source rate", "End");
    await eventually(() => sent(page)).toBeGreaterThan(100_000);
    await push(page, "Pause");
    await push(page, "Reset");
    expect(await sent(page)).toBe(0);
  },
);
