// The live-queries demo at 10,000 operators. Each engine is a case, and so has its own process: the
// adapter wraps db-ivm's writers, which must not slow the stock engine down.

import { ENGINE_NAMES, createEngine } from "../../examples/demos/live-queries/engines.js";
import { OPERATORS_PER_QUERY, createWorkload } from "../../examples/demos/live-queries/workload.js";
import { range } from "../../test/support/paths.js";
import { keyed, race } from "../measure.js";

const QUERIES = 10_000 / OPERATORS_PER_QUERY;
const ROUNDS = 9;

export const cases = keyed(ENGINE_NAMES, (name) => () => {
  const workload = createWorkload({ queryCount: QUERIES, seed: 1 });
  const engine = createEngine(name, { queryCount: QUERIES });
  engine.apply(workload.initial);

  const measure = (touched, events) => {
    const rounds = range(ROUNDS, () => range(events, () => workload.next(touched)));
    const before = engine.visits();
    const apply = () => rounds.shift().forEach((update) => engine.apply(update));
    const { ns } = race({ apply }, { events, rounds: ROUNDS }).apply;
    return {
      micros: ns / 1000,
      visits: Math.round((engine.visits() - before) / (ROUNDS * events)),
    };
  };
  const dense = measure(QUERIES, 2);
  const sparse = measure(1, 200);
  return [
    {
      engine: name,
      "sparse µs": sparse.micros,
      "sparse visits": sparse.visits,
      "dense µs": dense.micros,
      "dense visits": dense.visits,
    },
  ];
});
