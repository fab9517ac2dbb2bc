// How long the one `activate` that compacts takes, in a queue that already holds all its paths.
// The peer sorts as many numbers in a `Float64Array`, with the same repeats, and drops those.

import { Activations } from "activation-queue";
import { range } from "../collections.ts";
import { checkAgreement, nsEach, quantile } from "../measure.ts";
import { seeded, type Random } from "../random.ts";
import { versus, type Cases, type Row } from "../results.ts";

/** `fanOut` has the children of a scope at each depth, under `stem` segments that all paths share. */
interface Tree {
  fanOut: number[];
  stem?: number;
}

const TREES: Tree[] = [
  { fanOut: [4, 5, 5] },
  { fanOut: [10, 10, 10] },
  { fanOut: [20, 10, 50] },
  { fanOut: [100, 10, 100] },
  { fanOut: [100, 100, 100] },
  { fanOut: [1, 1, 50_000] },
  { fanOut: [1000, 2, 30] },
  { fanOut: [30, 2, 3, 2, 3, 20] },
  { fanOut: [10, 10, 100], stem: 12 },
];

const WARM_UPS = 2;
/** A tree takes as many rounds as compact this many entries, within these bounds. */
const ROUNDS = { entries: 4e6, min: 10, max: 200 };

function pathsOf({ fanOut, stem = 0 }: Tree): number[][] {
  return fanOut.reduce(
    (scopes, size) => scopes.flatMap((scope) => range(size, (child) => scope.concat(child))),
    [range(stem)],
  );
}

/** So that the half that is in order does not sway the sort's choice of pivots. */
function shuffle(ids: Float64Array, below: Random): void {
  for (let i = ids.length - 1; i > 0; i--) {
    const other = below(i + 1);
    const id = ids[i];
    ids[i] = ids[other];
    ids[other] = id;
  }
}

/** Returns how many are left. */
function sortDistinct(ids: Float64Array): number {
  ids.sort();
  let last = 0;
  for (let i = 1; i < ids.length; i++) if (ids[i] !== ids[last]) ids[++last] = ids[i];
  return last + 1;
}

function pauses(tree: Tree, load: string): Row {
  const below = seeded(1);
  const paths = pathsOf(tree);
  const queue = new Activations();
  for (const path of paths) queue.activate(path);
  queue.compact();
  const entries = queue.stats().threshold + 1;
  const ids = new Float64Array(entries);
  const rounds = Math.min(ROUNDS.max, Math.max(ROUNDS.min, Math.ceil(ROUNDS.entries / entries)));
  const samples = range(WARM_UPS + rounds, () => {
    for (let i = 0; i < entries; i++) ids[i] = i < paths.length ? i : below(paths.length);
    for (let i = paths.length; i < entries - 1; i++) queue.activate(paths[ids[i]]);
    const ours = nsEach(1, () => queue.activate(paths[ids[entries - 1]]));
    shuffle(ids, below);
    let distinct = 0;
    const typed = nsEach(1, () => (distinct = sortDistinct(ids)));
    checkAgreement(load, { ours: queue.stats().pending, typed: distinct });
    return { ours, typed };
  }).slice(WARM_UPS);
  const ours = samples.map((sample) => sample.ours);
  const typed = samples.map((sample) => sample.typed);
  // A long path does not fit in a number, so the sort is no peer for it.
  const best = { ours: Math.min(...ours), ...(tree.stem ? {} : { typed: Math.min(...typed) }) };
  return {
    load,
    paths: paths.length,
    "median ms": quantile(ours, 0.5) / 1e6,
    "worst ms": quantile(ours, 1) / 1e6,
    ...versus(["typed"], best),
  };
}

const nameOf = ({ fanOut, stem }: Tree): string => (stem ? "long-paths" : fanOut.join("×"));

export const cases: Cases = Object.fromEntries(
  TREES.map((tree) => [nameOf(tree), () => [pauses(tree, nameOf(tree))]]),
);
