// What the storm page says when its uncompacted queue meets the memory cap.

import { expect, test } from "vitest";
import { field, useBrowser } from "./harness.ts";
import { blow, choose, figure, frames, openPaused, press, push, slide } from "./still-storm.ts";

const open = useBrowser();

const notesShown = (page) =>
  page.locator("#capacity .note:visible").evaluateAll((notes) => notes.map(({ id }) => id));

test("the page explains a queue that reaches its cap, and then its CapacityError", async () => {
  const page = await openPaused(open);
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
  "the %s note is announced below the charts, outlasts a step, and goes with its cause",
  async (note, stop) => {
    const page = await openPaused(open);
    const shown = () => page.isVisible(`.row:has(#ramp) + [role="status"] #${note}`);
    await slide(page, { "Memory cap": stop });
    await blow(page, 4.1);
    expect([await page.textContent("#steps"), await shown()]).toEqual(["1", true]);
    expect((await figure(page, "full", "refused")) > 0).toBe(note === "full");

    await press(page, "Source rate", "Home");
    await press(page, "Step interval", "Home");
    await blow(page, 1);
    expect(await notesShown(page)).toEqual(["roomy"]);
  },
);

// In the second case, the handles' first activations fill the queue once more.
test.each([
  [1.2, 0],
  [1.7, 1],
])(
  "after %d s at the cap, a switch to handles clears the note at the next step",
  async (seconds, laterCompactions) => {
    const page = await openPaused(open);
    const flag = () => field(page, "uncompacted", "flag").textContent();
    await slide(page, { "Memory cap": 1, "Step interval": 6 });
    await blow(page, seconds);
    const compactions = await figure(page, "uncompacted", "compactions");
    await choose(page, "Activate by", "handles");
    await blow(page, 1);
    expect(await figure(page, "uncompacted", "compactions")).toBe(compactions + laterCompactions);
    expect(await flag()).toBe("Reached its cap");
    await push(page, "Step");
    expect([await flag(), await notesShown(page)]).toEqual(["", ["roomy"]]);
  },
);

test.each([
  ["a longer interval", "squeezed", { "Memory cap": 2, "Source rate": 3 }, { "Step interval": 6 }],
  ["a lower rate", "squeezed", { "Memory cap": 2, "Source rate": 4 }, { "Source rate": 3 }],
  ["a lower rate", "full", { "Memory cap": 0 }, { "Source rate": 1 }],
])("after %s that still does not fit, the %s note stays", async (_, note, before, after) => {
  const page = await openPaused(open);
  await slide(page, before);
  await blow(page, 3);
  await slide(page, after);
  await push(page, "Resume");
  while (Number(await page.textContent("#steps")) < 2) {
    await frames(page, 0.3);
    expect(await notesShown(page)).toEqual([note]);
  }
});

test("a rate that fits clears the note at the next step", async () => {
  const page = await openPaused(open);
  await slide(page, { "Memory cap": 2, "Source rate": 3 });
  await blow(page, 3);
  await slide(page, { "Source rate": 2 });
  expect(await notesShown(page)).toEqual(["squeezed"]);
  await push(page, "Step");
  expect(await notesShown(page)).toEqual(["roomy"]);
});

test("on a small laptop, the charts' figures are in view, and the note comes below them", async () => {
  const viewport = { width: 1366, height: 641 };
  const page = await openPaused(open, { viewport });
  const bottoms = await page.$$eval("#compacting dd, #uncompacted dd", (all) =>
    all.map((one) => one.getBoundingClientRect().bottom + scrollY),
  );
  expect(bottoms).toHaveLength(10);
  expect(Math.max(...bottoms)).toBeLessThanOrEqual(viewport.height);
  expect((await page.locator("#roomy").boundingBox()).y).toBeGreaterThan(Math.max(...bottoms));
});

test("a queue on the edge of its cap gets one steady note, and the charts hold still", async () => {
  const page = await openPaused(open);
  const chartTop = () =>
    page.$eval("#ramp", (chart) => chart.getBoundingClientRect().top + scrollY);
  const top = await chartTop();
  await slide(page, { Operators: 2, "Step interval": 2, "Memory cap": 0 });
  await push(page, "Resume");
  const notes = [];
  for (let steps = 0; steps < 30; steps++) {
    await frames(page, 0.5);
    notes.push(...(await notesShown(page)));
    expect(await chartTop()).toBe(top);
  }
  expect(notes.join(" ")).toMatch(/^(squeezed )*full( full)*$/);
  expect(await field(page, "uncompacted", "flag").textContent()).toBe("Ran out of room");
});

test.each([
  [{ Operators: 0, "Memory cap": 0 }, "raise the operators to 4,096"],
  [{ Operators: 0, "Memory cap": 1 }, "lower the cap to 2 KiB and raise the operators to 4,096"],
])("at the stops %j, following the note's advice brings the error", async (stops, advice) => {
  const page = await openPaused(open);
  await slide(page, stops);
  await blow(page, 3);
  expect(await notesShown(page)).toEqual(["squeezed"]);
  expect(await field(page, "squeezed", "advice").textContent()).toBe(advice);

  await press(page, "Memory cap", "Home");
  await press(page, "Operators", "End");
  await blow(page, 3);
  expect(await notesShown(page)).toEqual(["full"]);
});
