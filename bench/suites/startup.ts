// How long does a new process take, from the import to the end of its first `advance()`?

import { execFileSync } from "node:child_process";
import { range } from "../collections.ts";
import { quantile } from "../measure.ts";
import type { Cases } from "../results.ts";

const ROOT = new URL("../..", import.meta.url);
const ENTRIES = ["activation-queue", "activation-queue/pure"];

function start(entry: string): { importMs: number; firstStepMs: number } {
  const program = `
    const start = performance.now();
    const { Activations } = await import("${entry}");
    const imported = performance.now();
    const queue = new Activations();
    queue.activate([0, 2]);
    queue.activate([0, 1]);
    queue.advance();
    const end = performance.now();
    console.log(JSON.stringify({ importMs: imported - start, firstStepMs: end - imported }));`;
  const args = ["--input-type=module", "-e", program];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" }));
}

const median = (samples: number[]): number => quantile(samples, 0.5);

export const cases: Cases = {
  entries() {
    const rounds = range(11, () => ENTRIES.map(start));
    return ENTRIES.map((entry, index) => ({
      entry: `\`${entry}\``,
      "ms to import": median(rounds.map((round) => round[index].importMs)),
      "ms for the first queue and step": median(rounds.map((round) => round[index].firstStepMs)),
    }));
  },
};
