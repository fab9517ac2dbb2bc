// From import to the end of the first `advance()`, in a new process each time.

import { execFileSync } from "node:child_process";
import { range } from "../../test/support/paths.ts";
import { quantile } from "../measure.js";

const QUEUES = [
  ["wasm", "activation-queue", "Activations"],
  ["pure", "activation-queue/pure", "Activations"],
  ["sort", "./bench/peers/sorted.js", "SortQueue"],
  ["trie", "./bench/peers/trie.js", "TrieQueue"],
];

function coldStart([, specifier, name]) {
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
  const cwd = new URL("../..", import.meta.url);
  return JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", program], { cwd }),
  );
}

export const cases = {
  start() {
    const rounds = range(11, () => QUEUES.map(coldStart));
    const median = (index, part) =>
      quantile(
        rounds.map((round) => round[index][part]),
        0.5,
      );
    return QUEUES.map(([queue], index) => ({
      queue,
      "median ms": median(index, 0),
      "of which after import": median(index, 1),
    }));
  },
};
