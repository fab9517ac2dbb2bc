import { expect, test } from "vitest";
import { node } from "../support/host.ts";

const linesOf = async (pattern) =>
  (await node("examples/run-pattern.ts", pattern)).stdout.trim().split("\n");

test("an eager source's two million activations take a few hundred bytes", async () => {
  expect(await linesOf("eager-source")).toEqual([
    expect.stringMatching(/^2000000 records in \d+ runs; the queue peaked at \d{3} bytes$/),
  ]);
});

test("a source shuts down once, when its last reader is dropped", async () => {
  expect(await linesOf("drop-token")).toEqual([
    "source: idle",
    "dashboard: dropped",
    "export: dropped",
    "source: closing the orders feed",
  ]);
});

test("a batching operator wakes once per hundred events", async () => {
  expect(await linesOf("batch-ack")).toEqual(
    [100, 100, 100, 50].map((count) => `wrote ${count} events`),
  );
});

test("a spreadsheet reports a circle by name, and recovers", async () => {
  expect(await linesOf("spreadsheet")).toEqual([
    "total: 120",
    "total: Error: circular reference: total → price → total",
    "total: 60",
  ]);
});

test("a worker with nested scopes finds what can be reached, and drops a dataflow", async () => {
  expect(await linesOf("nested-scopes")).toEqual([
    "reached from 1 and 5: 1 2 3 4 5 6 8 9 10 12 15 16 18 20 24 27 30",
    "the dropped dataflow reached 0 nodes",
  ]);
});

test.each([[[]], [["no-such-pattern"]]])(
  "given %j, the command lists the patterns",
  async (args) => {
    const { code, stderr } = await node("examples/run-pattern.ts", ...args).catch((error) => error);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/batch-ack, .*drop-token, .*eager-source/),
    ]);
  },
);
