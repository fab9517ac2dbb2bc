// Records runs with `onRun`, and writes them in the Trace Event Format, which Perfetto and
// Chrome's performance panel open.
//
// npm run pattern -- timeline [FILE]

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { Activations } from "activation-queue";
import { Scheduler, type Operator, type RunInfo } from "activation-queue/scheduler";

/** Where a slice starts: its track, and its time in microseconds. */
interface Place {
  pid: number;
  tid: number;
  ts: number;
}

interface Totals {
  name: string;
  runs: number;
  longestMs: number;
  latest: Place;
}

const labelOf = (path: readonly number[], name?: string): string => name ?? `[${path.join(", ")}]`;

export class Timeline {
  readonly #events: object[] = [];
  readonly #tracks = new Map<string, number>();
  readonly #totals = new Map<Operator, Totals>();
  #endUs = 0;

  /** Call it from `onRun`. */
  record(scheduler: Scheduler, operator: Operator, { by, ms }: RunInfo): void {
    // Even under a coarse clock, slices neither vanish nor touch, so an arrow's ends are clear.
    const ts = Math.max(Math.round((performance.now() - ms) * 1000), this.#endUs + 1);
    const dur = Math.max(Math.round(ms * 1000), 1);
    this.#endUs = ts + dur;

    const { path, rank } = operator;
    const name = labelOf(path, operator.name);
    const place = { pid: 1, tid: this.#trackOf(scheduler, path.slice(0, -1)), ts };
    this.#events.push({ ph: "X", cat: "run", name, ...place, dur, args: { path, rank } });

    const cause = by && this.#totals.get(by);
    if (cause) {
      const arrow = { cat: "run", name: "activate", id: this.#events.length };
      // With `bp: "e"`, an arrow ends at the slice that encloses its time, and not at the next.
      this.#events.push({ ph: "s", ...arrow, ...cause.latest });
      this.#events.push({ ph: "f", bp: "e", ...arrow, ...place });
    }

    const { runs = 0, longestMs = 0 } = this.#totals.get(operator) ?? {};
    const totals = { name, runs: runs + 1, longestMs: Math.max(longestMs, ms), latest: place };
    this.#totals.set(operator, totals);
  }

  /** The operators with the longest single run, or with the most runs. */
  top(measure: "longestMs" | "runs", count = 3): Totals[] {
    return [...this.#totals.values()].sort((a, b) => b[measure] - a[measure]).slice(0, count);
  }

  /** `JSON.stringify(timeline)` is the trace file. */
  toJSON(): object {
    return { traceEvents: this.#events };
  }

  /** Each scope has a track, which the format knows as a thread. */
  #trackOf(scheduler: Scheduler, path: number[]): number {
    const known = this.#tracks.get(path.join());
    if (known !== undefined) return known;
    const tid = this.#tracks.size + 1;
    this.#tracks.set(path.join(), tid);
    const name = path.length === 0 ? "scheduler" : labelOf(path, scheduler.find(path)?.name);
    this.#events.push({ ph: "M", name: "thread_name", pid: 1, tid, args: { name } });
    return tid;
  }
}

function traceOrders(file = "build/timeline.json"): void {
  const timeline = new Timeline();
  const scheduler: Scheduler = new Scheduler(new Activations(), {
    onRun: (operator, run) => timeline.record(scheduler, operator, run),
  });
  const orders = scheduler.scope({ name: "orders" });
  const reports = scheduler.scope({ name: "reports" });
  const prices: number[] = [];

  orders.operator(
    (self) => {
      for (let i = 0; i < 1000; i++) prices.push((prices.length * 7919) % 10_007);
      if (prices.length % 5000 === 0) sort.activate();
      if (prices.length < 20_000) self.activate();
    },
    { name: "read" },
  );
  const sort = reports.operator(() => prices.sort((a, b) => a - b), {
    name: "sort",
    activate: false,
  });
  scheduler.flush();

  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(timeline));
  for (const { name, longestMs } of timeline.top("longestMs")) {
    console.log(`slowest: ${JSON.stringify(name)}, ${longestMs.toFixed(2)} ms`);
  }
  for (const { name, runs } of timeline.top("runs")) {
    console.log(`most run: ${JSON.stringify(name)}, ${runs} times`);
  }
  console.log(`Open ${file} in Perfetto.`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) traceOrders(process.argv[2]);
