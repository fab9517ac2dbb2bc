// Every TypeScript sample in the manual is a whole program. Its `// →` comments give its output.

import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { ROOT, node } from "./support/host.ts";

const FOLDER = join(ROOT, "build/samples");
const COMPILER_FLAGS =
  "--ignoreConfig --strict --target es2022 --module nodenext --skipLibCheck".split(" ");

const pages = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");

const samples = pages.flatMap((page) =>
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
  await node("node_modules/typescript/bin/tsc", ...COMPILER_FLAGS, ...output, ...files).catch(
    ({ stdout }) => expect.unreachable(stdout),
  );
});

test.each(samples)("sample $name type-checks, and prints what it says", async ({ name, code }) => {
  const { stdout } = await node(join(FOLDER, "out", `${name}.js`));
  expect(stdout.trimEnd().split("\n")).toEqual(
    [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line),
  );
});

test.each(pages)("the links of %s lead somewhere", (page) => {
  const anchorsOf = (file) =>
    [...textOf(file).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replaceAll(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...textOf(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
    ([, path, anchor]) => {
      const file = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
