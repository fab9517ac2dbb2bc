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

test("a figure is worked out from its rows, and left alone if they were not measured", () => {
  const page = "It is <!-- figure scheduler.heap -->old<!-- end --> as fast.";
  const scheduler = [2, 4.5, null].map((ratio) => ({ group: "unranked", "vs heap": ratio }));
  expect(fillPage(page, { suites: { scheduler } }).text).toBe(page.replace("old", "3×"));
  expect(fillPage(page, { suites: {} })).toEqual({ text: page, skipped: ["scheduler.heap"] });
});

test("the list of losses has each ratio below 1, worst first, and no other", () => {
  const rows = (load, ratio) => [{ load, "vs peer": ratio, "vs absent": null }];
  const suites = {
    peers: rows("a", 0.5),
    bulk: rows("b", 1),
    scheduler: rows("c", 0.25),
    ivm: rows("d", 3),
    threads: rows("e", 2),
  };
  const lines = BLOCKS.losses({ suites }).split("\n").slice(2);
  expect(lines).toEqual([
    expect.stringMatching(/\| c .* 4× \|$/),
    expect.stringMatching(/\| a .* 2× \|$/),
  ]);
});

test.each([
  ["A <!-- figure nothing --><!-- end -->", 'there is no figure "nothing"'],
  ["- <!-- figure machine --><!-- end -->", "must not start a line"],
])("the marker in %j is refused", (page, reason) => {
  expect(() => fillPage(page, results)).toThrow(reason);
});
