// The measured figures in the docs are those of bench/results.json.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BLOCKS } from "../bench/report/blocks.ts";
import { FIGURES } from "../bench/report/figures.ts";
import { PAGES, fillPage } from "../bench/report/markers.ts";
import { ROOT } from "./support/host.ts";

const textOf = (file) => readFileSync(join(ROOT, file), "utf8");
const results = JSON.parse(textOf("bench/results.json"));

test.each(PAGES)("%s is as `npm run bench:report` leaves it", (page) => {
  expect(fillPage(textOf(page), results)).toEqual({ text: textOf(page), skipped: [] });
});

test("the results hold what every block and figure needs", () => {
  const texts = Object.values({ ...BLOCKS, ...FIGURES }).map((write) => write(results));
  expect(texts.filter((text) => /NaN|undefined|^$/.test(text))).toEqual([]);
});

test("each block stands on one page, and each figure on at least one", () => {
  const text = PAGES.map(textOf).join();
  const marked = (kind) =>
    [...text.matchAll(new RegExp(`<!-- ${kind} (\\S+) -->`, "g"))].map(([, name]) => name);
  expect(marked("bench").sort()).toEqual(Object.keys(BLOCKS).sort());
  expect(new Set(marked("figure"))).toEqual(new Set(Object.keys(FIGURES)));
});

test("docs/performance.md takes at most 2,000 words, with its tables' pipes", () => {
  const words = textOf("docs/performance.md")
    .replaceAll(/<!--.*?-->/gs, "")
    .match(/\S+/g);
  expect(words.length).toBeLessThanOrEqual(2000);
});

test("a figure is worked out from its rows, and left alone if they were not measured", () => {
  const page = "It is <!-- figure pure.traces -->old<!-- end --> as fast.";
  const pure = [2, 4.5, null].map((ratio) => ({ group: "traces", "vs trie": ratio }));
  expect(fillPage(page, { suites: { pure } }).text).toBe(page.replace("old", "3×"));
  expect(fillPage(page, { suites: {} })).toEqual({ text: page, skipped: ["pure.traces"] });
});

/** Results in which every race is a draw, but for the timers, which have `ratios` by load. */
function withTimers(ratios) {
  const draws = JSON.parse(textOf("bench/results.json"), (key, value) =>
    key.startsWith("vs ") ? 1 : value,
  );
  draws.suites.timers = Object.entries(ratios).map(([load, ratio]) => ({ load, "vs heap": ratio }));
  return draws;
}

test("the list of losses has each load below 1, worst first, and no other", () => {
  const mixed = withTimers({ a: 0.5, b: 1, c: 0.25, d: 3, e: null });
  expect(BLOCKS.losses(mixed)).toBe("- Timers, to `heap`: `c`, `a`");
  expect(BLOCKS.losses(withTimers({ a: 1 }))).toBe("No peer was faster on any load.");
});

test.each(["headline", "summary"])("the %s gives a geometric mean and the worst load", (name) => {
  expect(BLOCKS[name](withTimers({ a: 8, b: 0.5, c: null }))).toMatch(
    /^\| Timers .*\| +2× \| +0\.5× \|$/m,
  );
});

test.each([
  ["A <!-- figure nothing --><!-- end -->", 'there is no figure "nothing"'],
  ["- <!-- figure machine --><!-- end -->", "must not start a line"],
])("the marker in %j is refused", (page, reason) => {
  expect(() => fillPage(page, results)).toThrow(reason);
});
