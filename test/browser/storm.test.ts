import { expect, test } from "vitest";
import * as harness from "./harness.ts";
import { eventually, field, readout, useBrowser } from "./harness.ts";
import {
  blow,
  choose,
  figure,
  frames,
  openPaused,
  press,
  push,
  sent,
  slide,
} from "./still-storm.ts";

const open = useBrowser();

/** The default dataflow has 1,024 operators, of which one in four is a source. */
const SOURCES = 256;

const openStill = (options) => openPaused(open, options);
const status = (page) => page.textContent("#status");

test.each([
  ["wasm", "Wasm kernel"],
  ["pure", "Pure store"],
])(
  "on the %s store, one queue stays small while the other keeps every request",
  async (store, name) => {
    const page = await openStill();
    await choose(page, "Store", store);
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
    await choose(page, "Activate by", style);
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
  await slide(page, { "Source rate": 6 });
  expect(await readout(page, "rate")).toBe("100K/s");
  await blow(page, 1);
  expect(await figure(page, "uncompacted", "pending")).toBe(10_000);
  expect(await figure(page, "compacting", "pending")).toBeGreaterThan(0);
});

test.each(["wasm", "pure"])("on %s, the highest cap holds the tallest ramp", async (store) => {
  const page = await openStill();
  await choose(page, "Store", store);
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

test("while paused, a control keeps the run, or says that it cleared it and stays paused", async () => {
  const page = await openStill();
  await blow(page, 1);
  for (const label of ["Source rate", "Step interval", "Activate by"]) {
    await press(page, label, "ArrowDown");
  }
  await frames(page, 0.1);
  expect(await sent(page)).toBe(1000);
  expect(await status(page)).toMatch(/^Paused/);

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
    await frames(page, 0.1);
    expect([await sent(page), await figure(page, "uncompacted", "pending")]).toEqual([0, 0]);
    expect(await page.getByRole("status").allTextContents()).toContain(
      `Cleared and paused: ${reason}.`,
    );
  }
});

test("dropping the last reader wakes its source, which stops", async () => {
  const page = await openStill();
  const state = () => page.getAttribute("#subscription", "data-state");
  const text = () => field(page, "subscription", "state").textContent();
  expect(await text()).toContain("Both readers");
  for (let presses = 0; presses < 2; presses++) {
    await push(page, "Drop the chart");
    expect(await text()).toContain("One reader is left");
  }
  await push(page, "Step");
  expect(await state()).toBe("asleep");
  await push(page, "Drop the alerts");
  expect(await state()).toBe("activated");
  await push(page, "Step");
  expect(await state()).toBe("stopped");
});

test("the status tells of a restart for a while, and only while it is true", async () => {
  const page = await openStill();
  await push(page, "Reset");
  expect(await status(page)).toBe("Cleared and paused: you pressed Reset.");
  await push(page, "Resume");
  await frames(page, 1);
  expect(await status(page)).toBe("Started again: you pressed Reset.");
  await frames(page, 4);
  expect(await status(page)).not.toContain("Reset");
  await push(page, "Pause");
  expect(await status(page)).toMatch(/^Paused/);
});

test("a step runs no more operators than the control says there are", async () => {
  const page = await openStill();
  await press(page, "Operators", "Home");
  await push(page, "Drop the chart");
  await push(page, "Drop the alerts");
  await blow(page, 3.9);
  await push(page, "Step");
  expect(await page.getAttribute("#subscription", "data-state")).toBe("stopped");
  for (const card of ["compacting", "uncompacted"])
    expect(await figure(page, card, "ran")).toBe(64);
});

test.each([0, 1, 2])(
  "at stop %i of the interval, the tree shows both of its states",
  async (stop) => {
    const page = await openStill();
    await press(page, "Operators", "Home");
    await slide(page, { "Step interval": stop });
    await blow(page, 1.2);
    expect(await page.locator("#tree .waiting").count()).toBeGreaterThan(0);
    expect(await page.locator("#tree .ran").count()).toBeGreaterThan(0);
  },
);

/** Each reading is a second later than the last, so the sources send one batch in a frame. */
function slowClock() {
  let nowMs = 0;
  performance.now = () => (nowMs += 1000);
}

test("the rate's label gives the rate reached, if that is less, and a pause does not count", async () => {
  const page = await openStill({ threadInit: slowClock });
  await press(page, "Source rate", "End");
  await push(page, "Resume");
  await frames(page, 1.5);
  expect(await readout(page, "rate")).toBe("10.2K of 1M/s");
  expect(await status(page)).toContain("falling short");

  await slide(page, { "Source rate": 2 });
  await frames(page, 0.5);
  expect(await readout(page, "rate")).toBe("1K/s");
  await push(page, "Pause");
  await frames(page, 3);
  await blow(page, 0.8);
  expect(await readout(page, "rate")).toBe("1K/s");
});

function neverFinishAStep() {
  addEventListener("message", ({ data }) => {
    while (data.type === "step");
  });
}

test("during a step that never ends, the page says that it waits, and Reset works", async () => {
  const page = await openStill({ threadInit: neverFinishAStep });
  await blow(page, 1);
  await harness.push(page, "Step");
  await page.evaluate(() => Array.from({ length: 10 }, window.nextFrame));
  expect(await status(page)).toContain("The queues are busy");
  await push(page, "Reset");
  expect(await sent(page)).toBe(0);
  await blow(page, 0.1);
  expect(await sent(page)).toBe(100);
});

test("the page says so if the script of the queues' thread does not load", async () => {
  const page = await open("storm/", { missing: "storm/thread.js" });
  expect(await page.getByRole("alert").textContent()).toContain("did not load");
});

test("a failed thread is reported until a restart succeeds", async () => {
  const page = await openStill();
  await page.context().setOffline(true);
  for (let presses = 0; presses < 2; presses++) {
    await harness.push(page, "Reset");
    expect(await page.getByRole("alert").textContent()).toMatch(/Press Reset.*did not load/);
  }
  await page.context().setOffline(false);
  await push(page, "Reset");
  await blow(page, 0.1);
  expect([await sent(page), await page.isVisible("#failure")]).toEqual([100, false]);
});

test("a restart that fails leaves nothing of the last run, and the status agrees", async () => {
  const page = await openStill();
  await slide(page, { "Memory cap": 0 });
  await push(page, "Drop the chart");
  await blow(page, 5);
  await page.context().setOffline(true);
  await harness.push(page, "Reset");
  await page.getByRole("alert").waitFor();

  expect(new Set(await page.locator("dd").allTextContents())).toEqual(new Set(["–"]));
  expect(await page.locator("#sent, #steps, .flag").allTextContents()).toEqual(["0", "0", ""]);
  expect(await page.getAttribute("#next-step", "value")).toBe("0");
  expect(await page.isVisible("#roomy")).toBe(true);
  expect(await field(page, "subscription", "state").textContent()).toContain("Both readers");
  expect(await page.textContent("#backend")).toBe("Not started");
  expect(await status(page)).toBe("Stopped. Press Reset to start again.");
});

test("where the queues are equal, both lines show", async () => {
  const page = await openStill();
  await choose(page, "Activate by", "handles");
  await blow(page, 3);
  expect(await figure(page, "uncompacted", "pending")).toBe(
    await figure(page, "compacting", "pending"),
  );
  expect(await harness.colorsDrawn(page, "ramp")).toEqual(["warm", "cool"]);
});

test("the worker's card says so if the worker's script does not load", async () => {
  const page = await open("storm/", { missing: "storm/worker.js" });
  await eventually(() => field(page, "worker", "why").textContent()).toContain("failed to load");
});

test.each([
  [true, "shared-memory"],
  [false, "message-port"],
])("with isolation %s, the worker's source delivers by %s", async (isolated, transport) => {
  const page = await open("storm/", { isolated });
  await eventually(() => field(page, "worker", "transport").textContent()).toBe(transport);
  await harness.press(page, "Step interval", "Home");
  await eventually(() => figure(page, "worker", "runs")).toBeGreaterThan(2);
});

test.each(["wasm", "pure"])(
  "at the highest rate on %s, the page obeys its controls",
  async (store) => {
    const page = await open("storm/");
    await page.getByLabel("Store").selectOption(store);
    await harness.press(page, "Operators", "End");
    await harness.press(page, "Source rate", "End");
    await eventually(() => sent(page)).toBeGreaterThan(100_000);
    await harness.push(page, "Pause");
    await harness.push(page, "Reset");
    await eventually(() => sent(page)).toBe(0);
  },
);
