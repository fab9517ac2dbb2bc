// Loads for a program that tracks changed ids. In each step, the ids of its tables come in pieces,
// and then it reads back each table's distinct ids in order.

import { range } from "../collections.ts";
import { scatter, seeded } from "../random.ts";

export interface Piece {
  table: number;
  ids: Uint32Array;
}

export interface Load {
  tables: number;
  steps: Piece[][];
  /** The ids of all steps together. */
  idCount: number;
  /** Each id is handed over in a call of its own. */
  singly: boolean;
  /** A number above every id, if the ids are small enough to keep a bit for each. */
  bound: number | undefined;
}

interface Feed {
  tables?: number;
  steps?: number;
  perStep?: number;
  /** The ids in one call. */
  piece: number;
  bound?: number;
}

type Pick = (step: number, index: number) => number;

/** Ids that come singly stay with one table for this many calls. */
const RUN_LENGTH = 50;

const below = seeded(1);

function feed({ tables = 1, steps = 3, perStep = 100_000, piece, bound }: Feed, pick: Pick) {
  const singly = piece === 1;
  const length = singly ? RUN_LENGTH : piece;
  const piecesOf = (step: number): Piece[] =>
    range(perStep / length, () => ({
      table: below(tables),
      ids: new Uint32Array(length).map((_, index) => pick(step, index)),
    }));
  return (): Load => ({
    tables,
    steps: range(steps, piecesOf),
    idCount: steps * perStep,
    singly,
    bound,
  });
}

/** Draws a number below `count`. Half of the draws fall in the lowest sixteenth. */
const skewed = (count: number): number => Math.floor(count * (below(2 ** 30) / 2 ** 30) ** 4);
const hotHash: Pick = () => scatter(skewed(200_000));
const anyId: Pick = () => below(2 ** 32);
const recentId: Pick = (step) => 300_000_000 + 5000 * step - skewed(1e6);

const ids = {
  "hashed-by-500": feed({ tables: 8, piece: 500 }, hotHash),
  "hashed-by-20": feed({ tables: 8, piece: 20 }, hotHash),
  "hashed-singly": feed({ tables: 8, piece: 1 }, hotHash),
  "distinct-by-1k": feed({ piece: 1000 }, anyId),
  "distinct-whole": feed({ piece: 100_000 }, anyId),
  "storm-by-1k": feed({ steps: 1, perStep: 1e6, piece: 1000 }, () => scatter(below(50_000))),
  "recent-by-100": feed({ tables: 8, piece: 100 }, recentId),
  "small-steps": feed({ tables: 8, steps: 200, perStep: 1000, piece: 50 }, hotHash),
  "rows-by-500": feed({ piece: 500, bound: 1e5 }, () => below(1e5)),
  "rows-singly": feed({ piece: 1, bound: 1e6 }, () => below(1e6)),
};

/** Each step has one array of `size` ids below `bound`. */
function batch(steps: number, size: number, bound: number, pick: Pick = () => below(bound)) {
  return feed({ steps, perStep: size, piece: size, bound }, pick);
}

const batches = {
  "64-of-100k": batch(2000, 64, 1e5),
  "10k-of-1m": batch(20, 1e4, 1e6),
  "100k-of-10k": batch(4, 1e5, 1e4),
  "1m-of-1m": batch(1, 1e6, 1e6),
  "100k-in-order": batch(4, 1e5, 1e5, (_, index) => index),
  "10k-hashed": feed({ steps: 20, perStep: 1e4, piece: 1e4 }, anyId),
};

export const LOADS = { ids, batches };
