// Does the scheduler speed up a real engine? This is the live-queries demo, on db-ivm.
//
// Each engine has a worker, and so a heap, of its own: in one heap, the order in which they were
// built moved their times by a quarter.

import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { OPERATORS_PER_QUERY } from "../../examples/demos/live-queries/workload.ts";
import { keyed, mapValues } from "../collections.ts";
import type { EngineData, RoundReport } from "../ivm/engine.ts";
import { checkAgreement, raceSelfTimed } from "../measure.ts";
import { versus, type Cases, type Row } from "../results.ts";

const QUERIES = 10_000 / OPERATORS_PER_QUERY;
const ROUNDS = 16;
const PEERS = ["stock", "flags", "separate"] as const;

async function compare(load: string, touched: number, updatesPerRound: number): Promise<Row[]> {
  const latest: Record<string, RoundReport> = {};
  const tasks = keyed(["ours", ...PEERS] as const, (contender) => {
    const worker = new Worker(new URL("../ivm/engine.ts", import.meta.url), {
      workerData: { contender, queryCount: QUERIES, touched, updatesPerRound } satisfies EngineData,
    });
    return async () => {
      worker.postMessage("round");
      [latest[contender]] = await once(worker, "message");
      return latest[contender].ns;
    };
  });
  const times = await raceSelfTimed(tasks, ROUNDS);
  checkAgreement(
    load,
    mapValues(latest, ({ outputs }) => outputs),
  );
  return [
    {
      load,
      "operators visited": Math.round(latest.ours.visits),
      "visited by stock": Math.round(latest.stock.visits),
      "µs an update": times.ours / 1000,
      ...versus(PEERS, times),
    },
  ];
}

export const cases: Cases = {
  sparse: () => compare("sparse", 1, 100),
  dense: () => compare("dense", QUERIES, 2),
};
