// The figures that a sentence can ask for, by name. Each comes with its unit.

import { MULTIPLE, VERSUS, type Results, type Row } from "../results.ts";
import { meanOf, numberIn, rowsOf, type Writer } from "./lookup.ts";
import { formatBytes, formatNumber, formatRatio } from "./table.ts";

/** How many times as fast as `peer`: the geometric mean over the wanted rows. */
function speed(suite: string, peer: string, wanted: Row = {}): Writer {
  return (results) => formatRatio(meanOf(rowsOf(results, suite, wanted), VERSUS + peer));
}

/** The cost on `load`, as a multiple of its reference's. */
function multiple(suite: string, load: string): Writer {
  return (results) => formatRatio(numberIn(rowsOf(results, suite, { load })[0], MULTIPLE));
}

/** A figure for two million activations of 10,000 paths. */
function storm(results: Results, growthFactor: string, heading: string): number {
  return numberIn(rowsOf(results, "factor", { paths: 10_000, growthFactor })[0], heading);
}

export const FIGURES: Record<string, Writer> = {
  machine: ({ machine }) => machine,
  "pure.synthetic": speed("pure", "trie", { group: "synthetic" }),
  "pure.traces": speed("pure", "trie", { group: "traces" }),
  "job.cpu": multiple("job", "whole-job"),
  "round-trip.shared-memory": multiple("round-trip", "shared-memory"),
  "round-trip.message-port": multiple("round-trip", "message-port"),
  "storm.bytes": (results) => formatBytes(storm(results, "2", "peak bytes")),
  "storm.uncompacted": (results) => formatBytes(storm(results, "Infinity", "peak bytes")),
  "storm.time": (results) =>
    formatRatio(storm(results, "2", "ns each") / storm(results, "Infinity", "ns each")),
  "activation.range"(results) {
    const times = rowsOf(results, "amortized").map((row) => numberIn(row, "ns each"));
    return `${formatNumber(Math.min(...times))} to ${formatNumber(Math.max(...times))} ns`;
  },
};
