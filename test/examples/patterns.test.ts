import { expect, test } from "vitest";
import { node } from "../support/host.ts";

const linesOf = async (pattern) =>
  (await node(`examples/patterns/${pattern}.js`)).stdout.trim().split("\n");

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
