// Loads for a program that tracks changed ids. In each step, the ids of its tables come in pieces,
// and then it reads back each table's distinct ids in order.

import { range } from "../collections.ts";
import { scatter, seeded, skewed } from "../random.ts";
import type { Ids } from "./sets.ts";

export interface Piece {
  table: number;
  ids: Ids;
}

/** How a program hands over its ids, and reads them back. */
interface Form {
  /** The ids come in plain arrays, as `JSON.parse` makes them, and not in typed ones. */
  plain?: boolean;
  /** A table's path is `[tenant, 200 + table]`, which leaves no room in a key for a hashed id. */
  tenant?: number;
  /** The library is read by `forEachActive`, and not by `extensions`. */
  readsPaths?: boolean;
}

export interface Load extends Form {
  tables: number;
  steps: Piece[][];
  /** The ids of all steps together. */
  idCount: number;
  /** Each id is handed over in a call of its own. */
  singly: boolean;
  /** A number above every id, if the ids are small enough to keep a bit for each. */
  bound: number | undefined;
}

interface Feed extends Form {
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

function feed(
  { tables = 1, steps = 3, perStep = 100_000, piece, bound, ...form }: Feed,
  pick: Pick,
) {
  const singly = piece === 1;
  const length = singly ? RUN_LENGTH : piece;
  const piecesOf = (step: number): Piece[] =>
    range(perStep / length, () => {
      const table = below(tables);
      const ids = new Uint32Array(length).map((_, index) => pick(step, index));
      return { table, ids: form.plain ? JSON.parse(`[${ids.join()}]`) : ids };
    });
  return (): Load => ({
    ...form,
    tables,
    steps: range(steps, piecesOf),
    idCount: steps * perStep,
    singly,
    bound,
  });
}

const hotHash: Pick = () => scatter(skewed(below, 200_000));
const anyId: Pick = () => below(2 ** 32);
const stormId: Pick = () => scatter(below(50_000));
const recentId: Pick = (step) => 300_000_000 + 5000 * step - skewed(below, 1e6);
const serialId: Pick = () => 40_000_000 - skewed(below, 5e6);

const ids = {
  "hashed-by-500": feed({ tables: 8, piece: 500 }, hotHash),
  "hashed-by-20": feed({ tables: 8, piece: 20 }, hotHash),
  "hashed-singly": feed({ tables: 8, piece: 1 }, hotHash),
  "distinct-by-1k": feed({ piece: 1000 }, anyId),
  "distinct-whole": feed({ piece: 100_000 }, anyId),
  "storm-by-1k": feed({ steps: 1, perStep: 1e6, piece: 1000 }, stormId),
  "recent-by-100": feed({ tables: 8, piece: 100 }, recentId),
  "small-steps": feed({ tables: 8, steps: 200, perStep: 1000, piece: 50 }, hotHash),
  "rows-by-500": feed({ piece: 500, bound: 1e5 }, () => below(1e5)),
  "rows-singly": feed({ piece: 1, bound: 1e6 }, () => below(1e6)),
};

const feeds = {
  "plain-by-4": feed({ tables: 8, piece: 4, plain: true }, serialId),
  "plain-by-20": feed({ tables: 8, piece: 20, plain: true }, hotHash),
  "plain-by-100": feed({ tables: 8, piece: 100, plain: true }, serialId),
  "plain-by-5k": feed({ tables: 8, piece: 5000, plain: true }, hotHash),
  "tenant-by-500": feed({ tables: 8, piece: 500, tenant: 5000 }, hotHash),
  "tenant-by-20": feed({ tables: 8, piece: 20, tenant: 5000 }, hotHash),
  "tenant-singly": feed({ tables: 8, piece: 1, tenant: 5000 }, hotHash),
  "tenant-storm": feed({ steps: 1, perStep: 500_000, piece: 1000, tenant: 5000 }, stormId),
  "large-tables": feed({ tables: 40, steps: 1, perStep: 2_800_000, piece: 70_000 }, anyId),
  "many-tables": feed({ tables: 2000, piece: 50 }, anyId),
  "whole-paths": feed({ tables: 8, piece: 500, readsPaths: true }, hotHash),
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

export const LOADS = { ids, feeds, batches };
