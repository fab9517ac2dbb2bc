// Every TypeScript sample in the manual is a whole program. Its `// →` comments give its output.

import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { ROOT, plainNode } from "./support/host.ts";
import { brokenLinks } from "./support/links.ts";

const FOLDER = join(ROOT, "build/samples");
const COMPILER_FLAGS =
  "--ignoreConfig --strict --target es2022 --module nodenext --skipLibCheck".split(" ");

const pages = [
  ...readdirSync(ROOT).filter((file) => /^(README|CHANGELOG)\.md$/.test(file)),
  ...readdirSync(join(ROOT, "docs"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

// A sample in the changelog may be a fragment, or written for an earlier version.
const samples = pages
  .filter((page) => page !== "CHANGELOG.md")
  .flatMap((page) =>
    [...textOf(page).matchAll(/^```(?:ts|js)\n(.*?)^```/gms)].map(([, code], index) => ({
      name: `${basename(page, ".md")}-${index + 1}`,
      code,
    })),
  );

beforeAll(async () => {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  copyFileSync(
    join(ROOT, "examples/demos/live-queries/scheduled-graph.ts"),
    join(FOLDER, "scheduled-graph.ts"),
  );
  const files = samples.map(({ name }) => join(FOLDER, `${name}.ts`));
  files.forEach((file, index) => writeFileSync(file, samples[index].code));
  const output = ["--rootDir", FOLDER, "--outDir", join(FOLDER, "out")];
  await plainNode("node_modules/typescript/bin/tsc", ...COMPILER_FLAGS, ...output, ...files).catch(
    ({ stdout }) => expect.unreachable(stdout),
  );
});

test.each(samples)("sample $name type-checks, and prints what it says", async ({ name, code }) => {
  const { stdout } = await plainNode(join(FOLDER, "out", `${name}.js`));
  expect(stdout.trimEnd().split("\n")).toEqual(
    [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line),
  );
});

test.each(pages)("the links of %s lead somewhere", (page) => {
  expect(brokenLinks(ROOT, page)).toEqual([]);
});
