// The pages and the programs to copy, as they are in the installed package.

import { cpSync, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../support/host.ts";
import { brokenLinks } from "../../support/links.ts";
import { bundle, installed, project } from "../project.ts";

const ADAPTER = "examples/demos/live-queries/scheduled-graph.ts";

/** The project's own code, which a page of docs/ may point to though only a clone has it. */
const isSource = (target) =>
  /^(src|assembly|bench|test|examples\/demos)(\/|$)/.test(target) && !/\.md(#|$)/.test(target);

const listing = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((file) => file.replaceAll(sep, "/"))
    .sort();

test("the package holds the whole manual, and the programs that it says to copy", () => {
  for (const folder of ["docs", "examples/patterns"]) {
    expect(listing(join(installed, folder))).toEqual(listing(join(ROOT, folder)));
  }
  const frontPages = readdirSync(ROOT).filter((file) => /^(README|CHANGELOG)\.md$/.test(file));
  expect(listing(installed)).toEqual(expect.arrayContaining([...frontPages, ADAPTER]));
});

test("every link of the README resolves in the installed package", () => {
  expect(brokenLinks(installed, "README.md")).toEqual([]);
});

test("so does every link of the other pages, but for those from docs/ to the project's code", () => {
  const pages = listing(installed).filter((file) => file.endsWith(".md"));
  expect(pages).toContain("docs/api.md");
  const broken = pages.flatMap((page) =>
    brokenLinks(installed, page)
      .filter((target) => !(page.startsWith("docs/") && isSource(target)))
      .map((target) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});

test("the patterns, copied out of the package, find all that they import", async () => {
  cpSync(join(installed, "examples/patterns"), join(project, "patterns"), { recursive: true });
  const patterns = listing(join(project, "patterns")).filter((file) => file.endsWith(".ts"));
  expect(patterns).toContain("spreadsheet.ts");
  const contents = patterns.map((file) => `import "./patterns/${file}";`).join("\n");
  const { warnings, metafile } = await bundle(contents, { platform: "node", metafile: true });
  expect(warnings).toEqual([]);
  expect(metafile.inputs).toHaveProperty(["node_modules/activation-queue/dist/scheduler.js"]);
});
