import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { node } from "../support/host.ts";

const folder = mkdtempSync(join(tmpdir(), "traces-"));
afterAll(() => rmSync(folder, { recursive: true }));

function replayFile(name, contents) {
  if (contents !== undefined) writeFileSync(join(folder, name), contents);
  return node("examples/replay/main.js", join(folder, name));
}

const trace = (events) => JSON.stringify({ paths: [[], [4, 2]], events });

test("the main job replays a trace, and runs the storm both ways, on Wasm", async () => {
  const { stdout } = await node("examples/replay/main.js");
  expect(stdout).toMatch("All 26,147 answers in dd-scc-many.json.gz match");
  expect(stdout).toMatch(/^storm +wasm +10,000,000 +10,000 +[1-9]/m);
  expect(stdout).toMatch(/^storm, as in Timely +wasm +10,000,000 +10,000 +0 /m);
});

test("it takes another trace, even one saved as plain text with a byte-order mark", async () => {
  const { stdout } = await replayFile(
    "plain.json",
    `\uFEFF${trace([
      ["h", 1],
      ["v", [1]],
      ["x", 0, [4]],
    ])}\r\n`,
  );
  expect(stdout).toMatch("All 2 answers in plain.json match");
});

test.each([
  ["missing", undefined, "no such file"],
  ["empty", "", "JSON"],
  ["text", "two\nlines", "JSON"],
  ["cut", gzipSync(trace([])).subarray(0, 20), "unexpected end of file"],
  ["null", "null", '"paths" array'],
  ["bad-path", '{"paths":[[-1]],"events":[]}', "paths[0]"],
  ["text-path", '{"paths":[["1"]],"events":[]}', "paths[0]"],
  [
    "bad-event",
    trace([
      ["a", 0],
      ["a", 2],
    ]),
    "events[1]",
  ],
  [
    "wrong",
    trace([
      ["a", 1],
      ["v", [0]],
    ]),
    "wrong answer at events[1]",
  ],
])("a trace that is %s gets one clear line, and a failing exit", async (name, contents, reason) => {
  const { code, stderr } = await replayFile(name, contents).catch((error) => error);
  expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringContaining(reason)]]);
});
