// From import to the end of the first `advance()`, in a new process each time.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { range } from "../collections.ts";
import { quantile } from "../measure.ts";
import type { Cases } from "../results.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

const QUEUES = [
  ["wasm", "activation-queue", "Activations"],
  ["pure", "activation-queue/pure", "Activations"],
  ["sort", "./build/peers/sorted.js", "SortQueue"],
  ["trie", "./build/peers/trie.js", "TrieQueue"],
];

/** The timed processes load only JavaScript, so that none pays for stripping types. */
function compilePeers(): void {
  buildSync({
    absWorkingDir: ROOT,
    entryPoints: ["bench/peers/sorted.ts", "bench/peers/trie.ts"],
    outdir: "build/peers",
    bundle: true,
    format: "esm",
  });
}

/** Returns the milliseconds in all, and those after the import. */
function coldStart([, specifier, name]: string[]): [number, number] {
  const program = `
    const start = performance.now();
    const { ${name} } = await import("${specifier}");
    const imported = performance.now();
    const queue = new ${name}();
    queue.activate([0, 2]);
    queue.activate([0, 1]);
    queue.advance();
    const end = performance.now();
    console.log(JSON.stringify([end - start, end - imported]));`;
  return JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", program], {
      cwd: ROOT,
      encoding: "utf8",
    }),
  );
}

export const cases: Cases = {
  start() {
    compilePeers();
    const rounds = range(11, () => QUEUES.map(coldStart));
    const median = (index: number, part: number): number =>
      quantile(
        rounds.map((round) => round[index][part]),
        0.5,
      );
    return QUEUES.map(([queue], index) => ({
      queue,
      "ms in all": median(index, 0),
      "ms after the import": median(index, 1),
    }));
  },
};
