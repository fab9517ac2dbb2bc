import { expect, test } from "vitest";
import { holdFrames } from "./clocks.ts";
import { eventually, field, numberIn, press, push, readout, useBrowser } from "./harness.ts";

const open = useBrowser();

/** The default dataflow has 1,024 operators, of which one in four is a source. */
const SOURCES = 256;

const figure = (page, card, name) => numberIn(field(page, card, name));
const sent = (page) => numberIn(page.locator("#sent"));

/** Opens a paused storm, whose frames come only from {@link blow}. */
async function openStill(options) {
  const page = await open("storm/", { ...options, init: holdFrames });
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

test("both ends of every slider show their value, and run", async () => {
  const page = await openStill();
  for (const [label, id, ends] of [
    ["Step interval", "interval", { Home: "100 ms", End: "8 s" }],
    ["Operators", "operators", { Home: "64", End: "4,096" }],
    ["Growth factor", "growth", { Home: "1.25×", End: "8×" }],
    ["Memory cap", "cap", { Home: "2 KiB", End: "512 MiB" }],
    ["Source rate", "rate", { Home: "100/s", End: "1M/s" }],
  ]) {
    for (const [key, text] of Object.entries(ends)) {
      await press(page, label, key);
      expect(await readout(page, id)).toBe(text);
      const before = await sent(page);
      await blow(page, 0.2);
      const perSecond = id === "rate" ? { Home: 100, End: 1e6 }[key] : 1000;
      expect((await sent(page)) - before).toBe(perSecond / 5);
      const threshold = await figure(page, "compacting", "threshold");
      expect(await figure(page, "compacting", "pending")).toBeLessThanOrEqual(threshold);
    }
  }
});

test("at the shortest interval, Pending shows the entries that wait for the step", async () => {
  const page = await openStill();
  await press(page, "Step interval", "Home");
  await page.getByLabel("Source rate", { exact: true }).fill("6");
  expect(await readout(page, "rate")).toBe("100K/s");
  await blow(page, 1);
  expect(await figure(page, "uncompacted", "pending")).toBe(10_000);
  expect(await figure(page, "compacting", "pending")).toBeGreaterThan(0);
});

test.each(["wasm", "pure"])("on %s, the highest cap holds the tallest ramp", async (store) => {
  const page = await openStill();
  await page.getByLabel("Store").selectOption(store);
  await press(page, "Source rate", "End");
  await press(page, "Step interval", "End");
  await blow(page, 8);
  expect(await figure(page, "uncompacted", "pending")).toBe(8_000_000);
});

test("a step with nothing pending leaves no operator marked", async () => {
  const page = await openStill();
  const marked = () => page.locator("#tree .ran").count();
  expect(await marked()).toBe(0);
  await blow(page, 1);
  await push(page, "Step");
  expect(await marked()).toBeGreaterThan(0);
  await push(page, "Step");
  expect(await marked()).toBe(0);
});

test("while paused, a control keeps the run, or says that it started again and stays paused", async () => {
  const page = await openStill();
  await blow(page, 1);
  for (const label of ["Source rate", "Step interval", "Activate by"]) {
    await press(page, label, "ArrowDown");
  }
  await page.evaluate(() => window.nextFrame());
  expect(await sent(page)).toBe(1000);
  expect(await page.textContent("#restart")).not.toContain("started again");

  for (const [reason, use] of [
    ["the number of operators changed", () => press(page, "Operators", "ArrowDown")],
    ["the growth factor changed", () => press(page, "Growth factor", "ArrowDown")],
    ["the store changed", () => press(page, "Store", "ArrowDown")],
    ["the memory cap changed", () => press(page, "Memory cap", "ArrowDown")],
    ["you pressed Reset", () => push(page, "Reset")],
  ]) {
    await blow(page, 0.1);
    expect(await sent(page)).toBeGreaterThan(0);
    await use();
    await page.evaluate(() => window.nextFrame());
    expect([await sent(page), await figure(page, "uncompacted", "pending")]).toEqual([0, 0]);
    expect(await page.getByRole("status").allTextContents()).toContain(
      `The run started again, because ${reason}.`,
    );
  }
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
  ["full", "0"],
  ["squeezed", "1"],
])(
  "the %s note is announced beside the cap, outlasts a step, and goes with its cause",
  async (note, stop) => {
    const page = await openStill();
    const shown = () => page.isVisible(`#storm-controls [role="status"] #${note}`);
    await page.getByLabel("Memory cap", { exact: true }).fill(stop);
    await blow(page, 4.1);
    expect([await page.textContent("#steps"), await shown()]).toEqual(["1", true]);
    expect((await figure(page, "full", "refused")) > 0).toBe(note === "full");

    await press(page, "Source rate", "Home");
    await press(page, "Step interval", "Home");
    await blow(page, 1);
    expect(await page.locator("#capacity .note:visible").count()).toBe(0);
  },
);

test("the worker's card says so if the worker's script does not load", async () => {
  const page = await open("storm/", { missing: "storm/worker.js" });
  await eventually(() => field(page, "worker", "why").textContent()).toContain("failed to load");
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
