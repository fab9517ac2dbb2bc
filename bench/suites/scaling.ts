// One step of distinct paths, at two sizes: does the cost of each stay level?

import { Activations } from "activation-queue";
import { mapValues, range } from "../collections.ts";
import { race } from "../measure.ts";
import type { Cases } from "../results.ts";

/** A different 32-bit number for each `i`, in no order. */
const scatter = (i: number): number => Math.imul(i ^ (i >>> 7), 0x9e3779b1) >>> 0;
const LONGEST = range(256);
const DEEP = range(13);

/** Each gives path number `i`. */
const SHAPES: Record<string, (i: number) => number[]> = {
  random: (i) => [scatter(i) & 1023, (scatter(i) >>> 10) & 2047, scatter(i) >>> 21],
  descending: (i) => [1023 - (i >> 10), 1023 - (i & 1023)],
  "full-width": (i) => [scatter(i), scatter(~i), scatter(3 * i)],
  "shared prefix": (i) => ((DEEP[12] = scatter(i) >>> 2), DEEP),
  "one long path": (i) => (i === 500 ? LONGEST : [scatter(i) >>> 2]),
};

export const cases: Cases = mapValues(SHAPES, (pathFor, shape) => () => {
  const bytesEach: Record<number, number> = {};
  const stepsOf = (size: number) => (): void => {
    for (let done = 0; done < 1e6; done += size) {
      const queue = new Activations();
      for (let i = 0; i < size; i++) queue.activate(pathFor(i));
      queue.advance();
      bytesEach[size] = queue.stats().bytes / queue.stats().active;
      queue.dispose();
    }
  };
  const { small, large } = race(
    { small: stepsOf(1e5), large: stepsOf(1e6) },
    { events: 1e6, rounds: 4 },
  );
  const bytes = Math.max(...Object.values(bytesEach));
  return [
    {
      shape,
      "ns a path, of 100,000": small,
      "ns a path, of 1,000,000": large,
      growth: large / small,
      "bytes a path": bytes,
    },
  ];
});
