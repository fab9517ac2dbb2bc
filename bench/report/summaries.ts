// Each kind of work against its peers: the mean, and the worst load.

import { VERSUS, type Results, type Row } from "../results.ts";
import { meanOf, numberIn, peersIn, rowsOf } from "./lookup.ts";
import { formatRatio, markdownTable } from "./table.ts";

/** A kind of work, and where its rows are. */
interface Work {
  name: string;
  suite: string;
  /** Its rows are those that match any of these. */
  where: Row[];
}

/** Peers by name, each in words that need no other page. */
type Peers = Record<string, string>;

function onWasm(name: string, suite: string, ...groups: string[]): Work {
  return { name, suite, where: groups.map((group) => ({ entry: "wasm", group })) };
}

const inGroup = (name: string, suite: string, group: string): Work => ({
  name,
  suite,
  where: [{ group }],
});

const WORKER = onWasm("A whole Timely-style worker", "worker", "worker");
const TRACES = onWasm("Timely's recorded calls", "queue", "traces");
const WIDE_IDS = onWasm("Changed 53- and 64-bit ids", "wide", "wide");
const SCHEDULER = inGroup("The scheduler", "scheduler", "graphs");

const WORKS: Work[] = [
  onWasm("Storms", "queue", "storms"),
  onWasm("Storms in deep scopes", "queue", "deep"),
  WORKER,
  TRACES,
  onWasm("Steps with few repeats", "queue", "steps"),
  onWasm("Long paths, empty steps", "queue", "special"),
  onWasm("Ids, in typed pieces or singly", "ids", "ids"),
  onWasm("Ids, in other forms", "ids", "feeds"),
  onWasm("Ids, in one batch", "ids", "batches"),
  WIDE_IDS,
  SCHEDULER,
  inGroup("Timers", "wakes", "timers"),
  inGroup("Keys", "wakes", "keys"),
  inGroup("Ranks", "wakes", "ranks"),
  inGroup("Raw paths and threads", "wakes", "paths"),
  inGroup("One thread wake", "threads", "wake"),
  inGroup("Repeated thread wakes", "threads", "repeat"),
  { name: "db-ivm", suite: "ivm", where: [{}] },
];

const FOR_PATHS: Peers = {
  trie: "a trie of dirty flags",
  packed: "paths packed into numbers",
  map: "a `Map` of paths",
};

/** The README has a line for each list of peers here, which shows the strongest of that list. */
const HEADLINES: [Work, ...Peers[]][] = [
  [onWasm("Storms of activations", "queue", "storms", "deep"), FOR_PATHS],
  [WORKER, { array: "a sorted array of paths" }],
  [TRACES, FOR_PATHS],
  [
    onWasm("Changed 32-bit ids", "ids", "ids"),
    { set: "a `Set`, sorted when read" },
    { roaring: "the package roaring-wasm" },
    { radix: "a hand-written radix sort" },
  ],
  [
    onWasm("The same in plain arrays, or under long prefixes", "ids", "feeds"),
    { radix: "a hand-written radix sort" },
  ],
  [WIDE_IDS, { typed: "a sorted `BigUint64Array`", set: "a `Set`, sorted when read" }],
  [SCHEDULER, { heap: "dirty flags and a binary heap", poll: "a loop over dirty flags" }],
];

/** One kind of work against one peer. */
interface Race {
  peer: string;
  mean: number;
  /** This library's speed over the peer's, on the worst load that the peer can take. */
  worst: number;
}

function racesOf(results: Results, { suite, where }: Work): Race[] {
  const rows = where.flatMap((wanted) => rowsOf(results, suite, wanted));
  return peersIn(rows[0]).flatMap((peer) => {
    const raced = rows.filter((row) => row[VERSUS + peer] !== null);
    if (raced.length === 0) return [];
    const worst = Math.min(...raced.map((row) => numberIn(row, VERSUS + peer)));
    return { peer, mean: meanOf(raced, VERSUS + peer), worst };
  });
}

/** Names the work only on the first of its lines. */
function line(work: Work, index: number, against: string, { mean, worst }: Race): Row {
  return {
    Work: index === 0 ? work.name : "",
    Against: against,
    "Times as fast, mean": formatRatio(mean),
    "On the worst load": formatRatio(worst),
  };
}

export function headline(results: Results): string {
  const lines = HEADLINES.flatMap(([work, ...lists]) => {
    const strongestFirst = racesOf(results, work).sort((a, b) => a.mean - b.mean);
    return lists.map((peers, index) => {
      const [race] = strongestFirst.filter(({ peer }) => peer in peers);
      return line(work, index, peers[race.peer], race);
    });
  });
  return markdownTable(lines);
}

export function summary(results: Results): string {
  const lines = WORKS.flatMap((work) =>
    racesOf(results, work).map((race, index) => line(work, index, `\`${race.peer}\``, race)),
  );
  return markdownTable(lines);
}
