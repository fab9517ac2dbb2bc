// How long the one `activate` that compacts takes, in a queue that already holds all its paths.

import { Activations } from "activation-queue";
import { range } from "../collections.ts";
import { quantile } from "../measure.ts";
import type { Cases, Row } from "../results.ts";
import { drawIds, rain } from "../storm.ts";

const WARM_UPS = 5;

function pauses(paths: number, stem: number[]): Row {
  const queue = new Activations();
  rain(
    queue,
    new Uint32Array(paths).map((_, id) => id),
    stem,
  );
  queue.compact();
  const { threshold, pending } = queue.stats();
  const ids = drawIds(2 * threshold, paths);
  const samples = range(WARM_UPS + (threshold > 1e5 ? 100 : 300), (sample) => {
    rain(queue, ids.subarray(sample, sample + threshold - pending), stem);
    const start = performance.now();
    queue.activate([...stem, 0, 0, 0]);
    return performance.now() - start;
  }).slice(WARM_UPS);
  const [median, p99, worst] = [0.5, 0.99, 1].map((q) => quantile(samples, q));
  return {
    segments: stem.length + 3,
    paths,
    entries: threshold + 1,
    "median ms": median,
    "p99 ms": p99,
    "worst ms": worst,
  };
}

export const cases: Cases = {
  short: () => [1e3, 1e4, 1e5, 1e6].map((paths) => pauses(paths, [])),
  long: () => [1e3, 1e4].map((paths) => pauses(paths, range(12))),
};
