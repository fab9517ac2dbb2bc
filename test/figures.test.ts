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
  expect(fillPage(textOf(page), results)).toBe(textOf(page));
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

test("a figure is worked out from its rows, and refused if they were not measured", () => {
  const page = "It is <!-- figure pure.traces -->old<!-- end --> as fast.";
  const queue = [2, 4.5, null].map((ratio) => ({
    entry: "pure",
    group: "traces",
    "vs trie": ratio,
  }));
  expect(fillPage(page, { suites: { queue } })).toBe(page.replace("old", "3×"));
  expect(() => fillPage(page, { suites: {} })).toThrow("queue has no row like");
});

test("the README's range of nanoseconds covers both small paths and hashed ids", () => {
  const amortized = Object.entries({ small: 20, hashed: 45 }).map(([shape, ns]) => ({
    group: "short",
    shape,
    "ns an activation": ns,
  }));
  expect(FIGURES["activation.range"]({ suites: { amortized } })).toBe("20 to 45 ns");
});

/** Results in which every race is a draw. */
const draws = () =>
  JSON.parse(textOf("bench/results.json"), (key, value) => (key.startsWith("vs ") ? 1 : value));

/** The same, but for the scheduler, which has `ratios` by load. */
function withScheduler(ratios) {
  const scheduler = Object.entries(ratios).map(([load, ratio]) => ({
    group: "graphs",
    load,
    "vs heap": ratio,
  }));
  return { suites: { ...draws().suites, scheduler } };
}

test.each([
  ["trie", "a trie"],
  ["packed", "paths packed"],
])("the README races the queue against %s when that is the strongest peer", (peer, words) => {
  const results = draws();
  for (const row of results.suites.queue) row[`vs ${peer}`] = 0.5;
  expect(BLOCKS.headline(results)).toMatch(
    new RegExp(`^\\| Timely's recorded calls +\\| ${words}`, "m"),
  );
});

test.each(["headline", "summary"])("the %s gives a geometric mean and the worst load", (name) => {
  expect(BLOCKS[name](withScheduler({ a: 8, b: 0.5, c: null }))).toMatch(
    /^\| The scheduler .*\| +2× \| +0\.5× \|$/m,
  );
});

test.each([
  ["A <!-- figure nothing --><!-- end -->", 'there is no figure "nothing"'],
  ["- <!-- figure machine --><!-- end -->", "must not start a line"],
])("the marker in %j is refused", (page, reason) => {
  expect(() => fillPage(page, results)).toThrow(reason);
});
