// The worker of the `ivm` suite: one engine, which takes a round of updates for each message.

import { fileURLToPath } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { build } from "esbuild";
import { createWorkload } from "../../examples/demos/live-queries/workload.ts";
import { range } from "../collections.ts";
import { nsEach } from "../measure.ts";

type Engines = typeof import("../../examples/demos/live-queries/engines.ts");

export interface EngineData {
  contender: "ours" | "stock" | "flags" | "separate";
  queryCount: number;
  /** The queries that an update touches. */
  touched: number;
  updatesPerRound: number;
}

/** Each for one update, on average. */
export interface RoundReport {
  ns: number;
  visits: number;
  outputs: number;
}

const fileOf = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The demo's engines, with `flag-loop.ts` in place of the scheduler if `onFlags`. */
async function loadEngines(onFlags: boolean): Promise<Engines> {
  const { outputFiles } = await build({
    entryPoints: [fileOf("../../examples/demos/live-queries/engines.ts")],
    bundle: true,
    format: "esm",
    target: "es2022",
    write: false,
    logLevel: "error",
    alias: onFlags ? { "activation-queue/scheduler": fileOf("flag-loop.ts") } : {},
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

const { contender, queryCount, touched, updatesPerRound }: EngineData = workerData;
const { createEngine } = await loadEngines(contender === "flags");
const layout = contender === "ours" || contender === "flags" ? "scheduled" : contender;
const engine = createEngine(layout, { queryCount });
const workload = createWorkload({ queryCount, seed: 1 });
engine.apply(workload.initial);

function takeRound(): RoundReport {
  const updates = range(updatesPerRound, () => workload.next(touched));
  const visitsBefore = engine.visits();
  let outputs = 0;
  const ns = nsEach(updatesPerRound, (i) => (outputs += engine.apply(updates[i]).length));
  const visits = (engine.visits() - visitsBefore) / updatesPerRound;
  return { ns, visits, outputs: outputs / updatesPerRound };
}

parentPort?.on("message", () => parentPort?.postMessage(takeRound()));
