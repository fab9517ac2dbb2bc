// The live-queries demo at 10,000 operators.

import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { ENGINE_NAMES } from "../../examples/demos/live-queries/engines.ts";
import { OPERATORS_PER_QUERY, createWorkload } from "../../examples/demos/live-queries/workload.ts";
import { range } from "../../test/support/paths.ts";
import { mapValues, race } from "../measure.js";

const QUERIES = 10_000 / OPERATORS_PER_QUERY;
const ROUNDS = 11;
const SOURCE = new URL("../../examples/demos/live-queries/engines.ts", import.meta.url);

/** An engine on its own copy of db-ivm: the adapter wraps its writers, which must not slow stock's. */
async function isolatedEngine(name) {
  const options = { bundle: true, format: "esm", write: false, banner: { js: `// ${name}` } };
  const [{ text }] = buildSync({ ...options, entryPoints: [fileURLToPath(SOURCE)] }).outputFiles;
  const { createEngine } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  return createEngine(name, { queryCount: QUERIES });
}

async function compare(updates, touched, events) {
  const tasks = {};
  const visits = {};
  for (const name of ENGINE_NAMES) {
    const workload = createWorkload({ queryCount: QUERIES, seed: 1 });
    const engine = await isolatedEngine(name);
    engine.apply(workload.initial);
    const rounds = range(ROUNDS, () => range(events, () => workload.next(touched)));
    const before = engine.visits();
    tasks[name] = () => rounds.shift().forEach((update) => engine.apply(update));
    visits[name] = () => Math.round((engine.visits() - before) / (ROUNDS * events));
  }
  const times = mapValues(race(tasks, { events, rounds: ROUNDS }), ({ ns }) => ns);
  return ENGINE_NAMES.map((engine) => ({
    updates,
    engine,
    "operators visited": visits[engine](),
    "µs each": times[engine] / 1000,
    "times faster than stock": times.stock / times[engine],
  }));
}

export const cases = {
  sparse: () => compare("sparse", 1, 100),
  dense: () => compare("dense", QUERIES, 2),
};
