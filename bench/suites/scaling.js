// One step of distinct paths, at two sizes: does the cost of each stay level?

import { Activations } from "activation-queue";
import { range } from "../../test/support/paths.ts";
import { mapValues, race } from "../measure.js";

/** A different 32-bit number for each `i`, in no order. */
const scatter = (i) => Math.imul(i ^ (i >>> 7), 0x9e3779b1) >>> 0;
const LONGEST = range(256);
const DEEP = range(13);

/** Each gives path number `i`. */
const SHAPES = {
  random: (i) => [scatter(i) & 1023, (scatter(i) >>> 10) & 2047, scatter(i) >>> 21],
  descending: (i) => [1023 - (i >> 10), 1023 - (i & 1023)],
  "full-width": (i) => [scatter(i), scatter(~i), scatter(3 * i)],
  "shared prefix": (i) => ((DEEP[12] = scatter(i) >>> 2), DEEP),
  "one long path": (i) => (i === 500 ? LONGEST : [scatter(i) >>> 2]),
};

export const cases = mapValues(SHAPES, (pathFor, shape) => () => {
  const bytesEach = {};
  const stepsOf = (size) => () => {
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
      "ns at 100,000": small.ns,
      "ns at 1,000,000": large.ns,
      ratio: large.ns / small.ns,
      "bytes a path": bytes,
    },
  ];
});
