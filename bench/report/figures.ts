// The figures that a sentence can ask for, by name. Each comes with its unit.

import { VERSUS, type Results } from "../results.ts";
import { meanOf, numberIn, rowsOf, type Writer } from "./lookup.ts";
import { formatBytes, formatNumber, formatRatio } from "./table.ts";

/** How many times as fast as `peer` the pure entry is: the geometric mean over a group of loads. */
function pureSpeed(suite: string, group: string, peer: string): Writer {
  return (results) =>
    formatRatio(meanOf(rowsOf(results, suite, { entry: "pure", group }), VERSUS + peer));
}

/** The peak storage for two million activations of 10,000 paths. */
function stormStorage(growthFactor: string): Writer {
  return (results) =>
    formatBytes(numberIn(rowsOf(results, "amortized", { growthFactor })[0], "peak storage"));
}

/** The least and the most that an activation costs, over all storms of small paths and hashed ids. */
function activationRange(results: Results): string {
  const rows = rowsOf(results, "amortized", { group: "short" });
  const times = rows.map((row) => numberIn(row, "ns an activation"));
  return `${formatNumber(Math.min(...times))} to ${formatNumber(Math.max(...times))} ns`;
}

export const FIGURES: Record<string, Writer> = {
  machine: ({ machine }) => machine,
  "pure.ids.set": pureSpeed("ids", "ids", "set"),
  "pure.ids.radix": pureSpeed("ids", "ids", "radix"),
  "pure.steps": pureSpeed("queue", "steps", "trie"),
  "pure.traces": pureSpeed("queue", "traces", "trie"),
  "storm.bytes": stormStorage("2"),
  "storm.uncompacted": stormStorage("Infinity"),
  "activation.range": activationRange,
};
