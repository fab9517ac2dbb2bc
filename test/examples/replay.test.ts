import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { compiled, node, plainNode } from "../support/host.ts";
import { FULL_SIZE } from "../support/sizes.ts";

const folder = mkdtempSync(join(tmpdir(), "traces-"));
afterAll(() => rmSync(folder, { recursive: true }));

function replayFile(name, contents) {
  if (contents !== undefined) writeFileSync(join(folder, name), contents);
  return plainNode(compiled("replay-main"), join(folder, name));
}

const NOT_JSON = "it is not JSON or gzipped JSON";
const trace = (events) => JSON.stringify({ paths: [[], [4, 2]], events });

test("the main job replays a trace, and runs the storm both ways, on Wasm", async () => {
  const { stdout } = await node("examples/replay/main.ts");
  expect(stdout).toMatch("All 26,147 answers in dd-scc-many.json.gz match");
  expect(stdout).toMatch(/^storm +wasm +10,000,000 +10,000 +[1-9]/m);
  expect(stdout).toMatch(/^storm, as in Timely +wasm +10,000,000 +10,000 +0 /m);
});

// Every run that succeeds ends with both storms, which have one size.
if (FULL_SIZE) {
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
}

test.each([
  ["missing", undefined, "no such file"],
  [".", undefined, "it is a folder"],
  ["empty", "", NOT_JSON],
  ["text", "two\nlines", NOT_JSON],
  ["zip", Buffer.from("PK\x03\x04\x14\0\0\0\x08\0"), NOT_JSON],
  ["tarball", gzipSync("trace.json".padEnd(512, "\0") + trace([])), NOT_JSON],
  ["UTF-16", Buffer.from(`\uFEFF${trace([])}`, "utf16le"), NOT_JSON],
  ["damaged", gzipSync(trace([])).fill(0xff, 10), "gzip data is damaged"],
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
    "wrong answer at events[1], item 0: got [4,2], but the trace has []",
  ],
])("a trace that is %s gets one clear line, and a failing exit", async (name, contents, reason) => {
  const { code, stderr } = await replayFile(name, contents).catch((error) => error);
  expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringContaining(reason)]]);
  expect(stderr.trim()).not.toMatch(/[\p{Cc}\uFFFD]/u);
});

const WIDTH = 5000;
const all = Array.from({ length: WIDTH }, (_, index) => index);

test.each([
  [[["v", all.filter((index) => index !== 70)]], "item 70: got [70], but the trace has [71]"],
  [[["v", all.slice(0, -1)]], "item 4999: got [4999], but the trace has nothing"],
  [
    [
      ["v", all],
      ["x", WIDTH, [...all, 9]],
    ],
    "item 5000: got nothing, but the trace has 9",
  ],
])(
  "a wrong answer in a wide step shows only the first difference (%#)",
  async (questions, difference) => {
    const paths = [...all.map((index) => [index]), []];
    const events = [...all.map((index) => ["a", index]), ...questions];
    const { stderr } = await replayFile("wide.json", JSON.stringify({ paths, events })).catch(
      (error) => error,
    );
    expect(stderr).toBe(`wrong answer at events[${events.length - 1}], ${difference}\n`);
  },
);
