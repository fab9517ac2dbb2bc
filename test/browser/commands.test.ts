import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serveFiles } from "../../examples/demos/site/server.js";
import { eventually, field, numberIn, useBrowser } from "./harness.ts";

const open = useBrowser();

const script = (name) => join(import.meta.dirname, "../../examples/demos", name);
const run = (name, ...args) =>
  spawnSync(process.execPath, [script(name), ...args], { encoding: "utf8", timeout: 60_000 });

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "demos-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("the static export works under a sub-path, with no special headers", async () => {
  const root = temporaryFolder();
  expect(run("export.js", join(root, "some/where")).status).toBe(0);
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
  expect(run("export.js", folder).status).toBe(0);
  writeFileSync(join(folder, "CNAME"), "mine");
  expect(run("export.js", folder).status).toBe(0);
  expect(readFileSync(join(folder, "CNAME"), "utf8")).toBe("mine");
});

test("the export refuses a folder that it did not write", () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "index.html"), "mine");
  const { status, stderr } = run("export.js", folder);
  expect(status).toBe(1);
  expect(stderr).toContain("Name a new or empty folder");
  expect(readdirSync(folder)).toEqual(["index.html"]);
  expect(readFileSync(join(folder, "index.html"), "utf8")).toBe("mine");
});

test.each([
  [[], "require-corp", null],
  [["--no-isolation", "--csp"], null, "script-src 'self'"],
])("the server prints an address that answers, given %j", async (args, embedderPolicy, csp) => {
  const server = spawn(process.execPath, [script("serve.js"), "--port", "0", ...args]);
  onTestFinished(() => server.kill());
  const [printed] = await once(server.stdout, "data");
  const response = await fetch(String(printed).match(/http:\/\/127\.0\.0\.1:\d+\/storm\//)[0]);
  expect(await response.text()).toContain("<h1>The storm</h1>");
  expect(response.headers.get("Cross-Origin-Embedder-Policy")).toBe(embedderPolicy);
  expect(response.headers.get("Content-Security-Policy")).toBe(csp);
});

test("the server says what to do about a busy or malformed port", async () => {
  const occupant = await serveFiles(new Map());
  onTestFinished(() => occupant.close());
  const { port } = new URL(occupant.url);
  expect(run("serve.js", "--port", port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
  expect(run("serve.js", "--port", "many")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('from 0 to 65535, got "many"'),
  });
});
