// Each kind of work against each of its peers: the means, the worst loads and the losses.

import { VERSUS, type Results, type Row } from "../results.ts";
import { meanOf, numberIn, peersIn, rowsOf } from "./lookup.ts";
import { formatRatio, markdownTable } from "./table.ts";

/** A kind of work, and where its rows are. */
interface Work {
  name: string;
  suite: string;
  where: Row;
  /** The README has a line for each of these lists, which shows the strongest peer of the list. */
  headlines?: Peers[];
}

/** Peers by name, each in words that need no other page. */
type Peers = Record<string, string>;

const FOR_IDS: Peers[] = [
  { radix: "a radix sort" },
  { set: "a `Set`, sorted when read" },
  { bitset: "a bitset (small ids only)", flags: "a byte for each id (small ids only)" },
];
const FOR_PATHS: Peers[] = [
  { trie: "a trie of dirty flags", packed: "paths packed into numbers", map: "a `Map` of paths" },
];

function onWasm(name: string, suite: string, group: string, headlines: Peers[] = []): Work {
  return { name, suite, where: { entry: "wasm", group }, headlines };
}

function wakes(name: string, group: string, heap: string): Work {
  return { name, suite: "wakes", where: { group }, headlines: [{ heap }] };
}

const WORKS: Work[] = [
  onWasm("Storms", "queue", "storms", FOR_PATHS),
  onWasm("Ids, in pieces or singly", "ids", "ids", FOR_IDS),
  onWasm("Ids, in one batch", "ids", "batches", FOR_IDS),
  onWasm("Steps with few repeats", "queue", "steps", FOR_PATHS),
  onWasm("Timely traces", "queue", "traces", FOR_PATHS),
  // `packed` cannot take long paths, so a line for it would hide that loss.
  onWasm("Long paths, empty steps", "queue", "special", [{ trie: FOR_PATHS[0].trie }]),
  {
    name: "Scheduler",
    suite: "scheduler",
    where: { group: "graphs" },
    headlines: [{ heap: "dirty flags and a binary heap", poll: "a loop over dirty flags" }],
  },
  wakes("Timers", "timers", "a binary heap of deadlines"),
  wakes("Keys", "keys", "a radix sort and a heap of deadlines"),
  wakes("Ranks", "ranks", "a binary heap on rank"),
  wakes("Raw paths and threads", "paths", "arrays or a shared bitset, and a heap"),
  { name: "One thread wake", suite: "threads", where: { group: "wake" } },
  { name: "Repeated thread wakes", suite: "threads", where: { group: "repeat" } },
  { name: "db-ivm", suite: "ivm", where: {} },
];

/** One kind of work against one peer. */
interface Race {
  peer: string;
  mean: number;
  /** This library's speed over the peer's, on each load that the peer can take, worst first. */
  loads: { load: string; ratio: number }[];
}

function racesOf(results: Results, { suite, where }: Work): Race[] {
  const rows = rowsOf(results, suite, where);
  return peersIn(rows[0]).map((peer) => ({
    peer,
    mean: meanOf(rows, VERSUS + peer),
    loads: rows
      .filter((row) => row[VERSUS + peer] !== null)
      .map((row) => ({ load: String(row.load), ratio: numberIn(row, VERSUS + peer) }))
      .sort((a, b) => a.ratio - b.ratio),
  }));
}

/** Names the work only on the first of its lines. */
function line(work: Work, index: number, against: string, { mean, loads }: Race): Row {
  return {
    Work: index === 0 ? work.name : "",
    Against: against,
    "Times as fast, mean": formatRatio(mean),
    "On the worst load": formatRatio(loads[0].ratio),
  };
}

export function headline(results: Results): string {
  const lines = WORKS.flatMap((work) => {
    const strongestFirst = racesOf(results, work).sort((a, b) => a.mean - b.mean);
    return (work.headlines ?? []).map((peers, index) => {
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

export function losses(results: Results): string {
  const items = WORKS.flatMap((work) =>
    racesOf(results, work).flatMap(({ peer, loads }) => {
      const lost = loads.filter(({ ratio }) => ratio < 1).map(({ load }) => `\`${load}\``);
      return lost.length === 0 ? [] : `- ${work.name}, to \`${peer}\`: ${lost.join(", ")}`;
    }),
  );
  return items.length === 0 ? "No peer was faster on any load." : items.join("\n");
}
