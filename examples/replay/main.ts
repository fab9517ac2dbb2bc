// npm start [-- trace.json.gz]
// Replays a recorded Timely trace, then runs an eager-source storm with and without compaction.

import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Activations, type ActivationQueue, type ActivationsOptions } from "activation-queue";
import { replay } from "./replay.ts";
import { storm } from "./storm.ts";
import { readTrace } from "./trace.ts";

const DEFAULT_TRACE = new URL("../../test/traces/dd-scc-many.json.gz", import.meta.url);
const HEADINGS = ["backend", "activations", "operators", "compactions", "peak bytes", "ms"];

/** What a job reports for its row of the table. */
interface Totals {
  activations: number;
  operators: number;
  peakBytes: number;
}

function printRow(label: string, cells: (string | number)[]): void {
  const columns = cells.map((cell) => cell.toLocaleString("en-US").padStart(13));
  console.log(label.padEnd(20) + columns.join(""));
}

function measure<Result extends Totals>(
  label: string,
  options: ActivationsOptions,
  job: (queue: ActivationQueue) => Result,
): Result {
  const queue = new Activations(options);
  const start = performance.now();
  const result = job(queue);
  const ms = Math.round(performance.now() - start);
  const { activations, operators, peakBytes } = result;
  printRow(label, [
    queue.backend,
    activations,
    operators,
    queue.stats().compactions,
    peakBytes,
    ms,
  ]);
  queue.dispose();
  return result;
}

function main([argument, ...extra]: string[]): void {
  if (extra.length > 0 || argument?.startsWith("-"))
    throw new Error("usage: npm start [-- trace.json.gz]");
  // npm runs scripts from the package's root, and says in INIT_CWD where the user was.
  const file = argument
    ? resolve(process.env.INIT_CWD ?? "", argument)
    : fileURLToPath(DEFAULT_TRACE);
  const trace = readTrace(file);

  printRow("", HEADINGS);
  const { answers } = measure("trace", {}, (queue) => replay(queue, trace));
  const compacted = measure("storm", {}, storm);
  const uncompacted = measure("storm, as in Timely", { growthFactor: Infinity }, storm);
  const ratio = Math.round(uncompacted.peakBytes / compacted.peakBytes);
  console.log(
    `\nAll ${answers.toLocaleString("en-US")} answers in ${basename(file)} match Timely's.`,
  );
  console.log(`Without compaction, the storm takes ${ratio} times the memory.`);
}

try {
  main(process.argv.slice(2));
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
