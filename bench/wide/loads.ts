// Loads for a program whose ids have more than 32 bits. They come one at a time, and each step reads
// back every table's distinct ids in order.

import { range } from "../collections.ts";
import { scatter, seeded, skewed } from "../random.ts";

export interface Load {
  tables: number;
  /** For each step, a table, a high half and a low half, again and again. */
  steps: Uint32Array[];
  idCount: number;
  /** Whether every id is below 2^53, so that a number can hold it. */
  fitsNumber: boolean;
}

type Pick = (step: number) => [high: number, low: number];

const below = seeded(1);

function feed({ tables = 8, steps = 3, perStep = 100_000, fitsNumber = false }, pick: Pick) {
  const stepOf = (step: number): Uint32Array =>
    Uint32Array.from(range(perStep, () => [below(tables), ...pick(step)]).flat());
  return (): Load => ({
    tables,
    steps: range(steps, stepOf),
    idCount: steps * perStep,
    fitsNumber,
  });
}

const hashOf = (n: number): ReturnType<Pick> => [scatter(n), scatter(~n)];
const hotHash: Pick = () => hashOf(skewed(below, 200_000));

const hotNumber: Pick = (step) => {
  const [high, low] = hotHash(step);
  return [high >>> 11, low];
};

/** A time in milliseconds, above 22 bits for a machine and a counter. Most are recent. */
const timedId: Pick = (step) => {
  const serial = 5e6 + 5000 * step - skewed(below, 1e6);
  const ms = 45e10 + (serial >> 2);
  const rest = ((scatter(serial) >>> 27) << 12) | (serial & 3);
  return [Math.floor(ms / 2 ** 10), ((ms % 2 ** 10) << 22) | rest];
};

export const LOADS = {
  wide: {
    "wide-hashed": feed({}, hotHash),
    "wide-timed": feed({}, timedId),
    "wide-small-steps": feed({ steps: 200, perStep: 1000 }, hotHash),
    "wide-storm": feed({ tables: 1, steps: 1, perStep: 500_000 }, () => hashOf(below(1000))),
    "53-bit-hashed": feed({ fitsNumber: true }, hotNumber),
    "53-bit-small-steps": feed({ steps: 200, perStep: 1000, fitsNumber: true }, hotNumber),
  },
};
