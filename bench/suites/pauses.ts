// How long does the one `activate` that compacts take, in a queue that already holds all its paths?

import { Activations } from "activation-queue";
import { SHAPES, type Shape } from "../amortized/shapes.ts";
import { keyed, range } from "../collections.ts";
import { nsEach, quantile } from "../measure.ts";
import { seeded } from "../random.ts";
import type { Cases, Row } from "../results.ts";

const WARM_UPS = 2;
/** The compactions that are timed, by the number of paths. */
const ROUNDS = { 1000: 200, 10_000: 200, 100_000: 20, 1_000_000: 10 };

function timePauses(shape: Shape, paths: number, rounds: number): Row {
  const pathOf = SHAPES[shape];
  const below = seeded(1);
  const queue = new Activations();
  for (let n = 0; n < paths; n++) queue.activate(pathOf(n));
  queue.compact();
  const samples = range(WARM_UPS + rounds, () => {
    const { pending, threshold } = queue.stats();
    for (let i = pending; i < threshold; i++) queue.activate(pathOf(below(paths)));
    const ns = nsEach(1, () => queue.activate(pathOf(0)));
    if (queue.stats().pending !== paths) throw new Error("the timed call did not compact");
    return ns / 1e6;
  }).slice(WARM_UPS);
  queue.dispose();
  return { shape, paths, "median ms": quantile(samples, 0.5), "worst ms": quantile(samples, 1) };
}

export const cases: Cases = keyed(
  ["small", "hashed", "long"] as const,
  (shape) => () =>
    Object.entries(ROUNDS).map(([paths, rounds]) => timePauses(shape, Number(paths), rounds)),
);
