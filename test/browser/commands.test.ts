import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serveFiles } from "../../examples/demos/site/server.ts";
import { ROOT, STRIP_TYPES } from "../support/host.ts";
import { eventually, field, numberIn, useBrowser } from "./harness.ts";

const open = useBrowser();

const command = (name, ...args) => [...STRIP_TYPES, join(ROOT, "examples/demos", name), ...args];

/** Runs a script as npm does for a user who stands in `folder`. */
const runFrom = (folder, name, ...args) =>
  spawnSync(process.execPath, command(name, ...args), {
    cwd: ROOT,
    env: { ...process.env, INIT_CWD: folder },
    encoding: "utf8",
    timeout: 60_000,
  });
const run = (name, ...args) => runFrom(ROOT, name, ...args);

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "demos-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("the static export works under a sub-path, with no special headers", async () => {
  const root = temporaryFolder();
  expect(run("export.ts", join(root, "some/where")).status).toBe(0);
  const files = new Map(
    readdirSync(root, { recursive: true })
      .filter((name) => statSync(join(root, name)).isFile())
      .map((name) => [name.replaceAll(sep, "/"), readFileSync(join(root, name))]),
  );

  const page = await open("some/where/", { files });
  await page.getByRole("navigation").getByText("The storm").click();
  await eventually(() => numberIn(field(page, "worker", "sent"))).toBeGreaterThan(0);
  expect(await page.textContent("#backend")).toBe("Wasm kernel");
  await page.getByRole("navigation").getByText("Live queries").click();
  await eventually(() => page.textContent("#check")).toMatch(/^Same output/);
});

test("the export writes over an earlier one, and deletes nothing", () => {
  const folder = temporaryFolder();
  expect(run("export.ts", folder).status).toBe(0);
  writeFileSync(join(folder, "CNAME"), "mine");
  expect(run("export.ts", folder).status).toBe(0);
  expect(readFileSync(join(folder, "CNAME"), "utf8")).toBe("mine");
});

test("the export starts from where the user stands, and takes a folder that holds only .git", () => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "out/.git"), { recursive: true });
  expect(runFrom(folder, "export.ts", "out")).toMatchObject({ status: 0, stderr: "" });
  expect(readdirSync(join(folder, "out"))).toEqual(expect.arrayContaining([".git", "index.html"]));
});

test.each([
  ["at its name", "storm"],
  ["above it", "storm/further/down"],
  ["inside it", "."],
])("the export names a file in the way %s, and writes nothing", (_, target) => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "storm"), "mine");
  const { status, stderr } = runFrom(folder, "export.ts", target);
  expect(status).toBe(1);
  expect(stderr).toContain(
    `${join(folder, "storm")} is a file, and the export needs a folder there`,
  );
  expect(readdirSync(folder)).toEqual(["storm"]);
});

test("the export refuses a folder that it did not write", () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "index.html"), "mine");
  const { status, stderr } = run("export.ts", folder);
  expect(status).toBe(1);
  expect(stderr).toContain("Name a new or empty folder");
  expect(readdirSync(folder)).toEqual(["index.html"]);
  expect(readFileSync(join(folder, "index.html"), "utf8")).toBe("mine");
});

test.each([
  [[".DS_Store"], "holds .DS_Store."],
  [[..."abcde"], "holds a, b, c, d, e."],
  [[..."abcdefg"], "holds a, b, c, d, e and 2 more."],
])("the export names what a refused folder holds: %j", (names, expected) => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, ".git"));
  for (const name of names) writeFileSync(join(folder, name), "");
  expect(run("export.ts", folder)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(expected),
  });
});

test.each([
  [[], "require-corp", null],
  [["--no-isolation", "--csp"], null, "script-src 'self'"],
])(
  "the server prints the front page's address first, given %j",
  async (args, embedderPolicy, csp) => {
    const server = spawn(process.execPath, command("serve.ts", "--port", "0", ...args));
    onTestFinished(() => server.kill());
    const [printed] = await once(server.stdout, "data");
    const [front, storm] = String(printed).match(/http:\/\/127\.0\.0\.1:\S+/g);
    expect(await (await fetch(front)).text()).toContain("<h1>See the queue work</h1>");
    const response = await fetch(storm);
    expect(await response.text()).toContain("<h1>The storm</h1>");
    expect(response.headers.get("Cross-Origin-Embedder-Policy")).toBe(embedderPolicy);
    expect(response.headers.get("Content-Security-Policy")).toBe(csp);
  },
);

test("the server says what to do about a busy or malformed port", async () => {
  const occupant = await serveFiles(new Map());
  onTestFinished(() => occupant.close());
  const { port } = new URL(occupant.url);
  expect(run("serve.ts", "--port", port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
  expect(run("serve.ts", "--port", "many")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('from 0 to 65535, got "many"'),
  });
});
