// Each kind of work against each of its peers: the means, the worst loads and the losses.

import { VERSUS, type Results, type Row } from "../results.ts";
import { meanOf, numberIn, ratioHeadings, rowsOf } from "./lookup.ts";
import { formatRatio, markdownTable } from "./table.ts";

/** A kind of work, and where its rows are. */
interface Work {
  name: string;
  suite: string;
  group?: string;
  /** The peers that the README shows, each in words that need no other page. */
  headlines?: Record<string, string>;
}

const QUEUES = {
  trie: "a dirty-flag trie that never frees a path",
  sort: "an array, sorted when it doubles",
};

const WORKS: Work[] = [
  { name: "Queue, synthetic loads", suite: "peers", group: "synthetic", headlines: QUEUES },
  { name: "Queue, Timely traces", suite: "peers", group: "traces", headlines: QUEUES },
  { name: "Queue, special loads", suite: "peers", group: "special" },
  { name: "Scheduler", suite: "scheduler", headlines: { heap: "dirty flags and a binary heap" } },
  { name: "Timers", suite: "timers", headlines: { heap: "a binary heap of deadlines" } },
  {
    name: "Keys",
    suite: "keys",
    headlines: { heap: "a `Set` of keys and a heap of deadlines" },
  },
  { name: "Ranks", suite: "ranks", headlines: { heap: "a binary heap on rank" } },
  {
    name: "Raw paths and threads",
    suite: "paths",
    headlines: { heap: "an array look-up or a shared bitset, and a heap" },
  },
  { name: "Batches", suite: "bulk", headlines: { typed: "`Uint32Array.prototype.sort`" } },
  { name: "Compaction", suite: "pauses" },
  { name: "One thread wake", suite: "threads", group: "wake" },
  { name: "Repeated thread wakes", suite: "threads", group: "repeat" },
  { name: "db-ivm", suite: "ivm" },
];

/** One kind of work against one peer. */
interface Race {
  work: Work;
  peer: string;
  mean: number;
  /** This library's speed over the peer's, on each load that the peer can take, worst first. */
  loads: { load: string; ratio: number }[];
}

function racesIn(results: Results): Race[] {
  return WORKS.flatMap((work) => {
    const rows = rowsOf(results, work.suite, work.group === undefined ? {} : { group: work.group });
    return ratioHeadings(rows[0]).map((heading) => ({
      work,
      peer: heading.slice(VERSUS.length),
      mean: meanOf(rows, heading),
      loads: rows
        .filter((row) => row[heading] !== null)
        .map((row) => ({ load: String(row.load), ratio: numberIn(row, heading) }))
        .sort((a, b) => a.ratio - b.ratio),
    }));
  });
}

export function headline(results: Results): string {
  const rows = racesIn(results).flatMap(({ work, peer, mean, loads }): Row[] => {
    const against = work.headlines?.[peer];
    if (against === undefined) return [];
    return [
      {
        Work: work.name,
        Against: against,
        "Times as fast, mean": formatRatio(mean),
        "On the worst load": formatRatio(loads[0].ratio),
      },
    ];
  });
  return markdownTable(rows);
}

/** Names each kind of work only on the first of its rows. */
export function summary(results: Results): string {
  return markdownTable(
    racesIn(results).map(({ work, peer, mean, loads }, index, races) => ({
      Work: races[index - 1]?.work === work ? "" : work.name,
      Peer: `\`${peer}\``,
      Mean: formatRatio(mean),
      Worst: formatRatio(loads[0].ratio),
    })),
  );
}

export function losses(results: Results): string {
  const items = racesIn(results).flatMap(({ work, peer, loads }) => {
    const lost = loads.filter(({ ratio }) => ratio < 1).map(({ load }) => `\`${load}\``);
    return lost.length === 0 ? [] : `- ${work.name}, to \`${peer}\`: ${lost.join(", ")}`;
  });
  return items.length === 0 ? "No peer was faster on any load." : items.join("\n");
}
