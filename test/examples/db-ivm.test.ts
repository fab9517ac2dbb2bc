import {
  D2,
  concat,
  consolidate,
  distinct,
  filter,
  join,
  map,
  output,
  reduce,
} from "@tanstack/db-ivm";
import { Activations } from "activation-queue";
import { Activations as PureActivations } from "activation-queue/pure";
import { OperatorError } from "activation-queue/scheduler";
import { describe, expect, test } from "vitest";
import { ENGINE_NAMES, createEngine } from "../../examples/demos/live-queries/engines.js";
import { Race } from "../../examples/demos/live-queries/race.js";
import { Results } from "../../examples/demos/live-queries/results.js";
import { ScheduledGraph } from "../../examples/demos/live-queries/scheduled-graph.js";
import { OPERATORS_PER_QUERY, createWorkload } from "../../examples/demos/live-queries/workload.js";
import { createRandom } from "../../examples/demos/shared/random.js";

const SEEDS = 100;
const KEYS = 5;
const VALUES = 7;

const total = (values) => values.reduce((sum, [value, times]) => sum + value * times, 0);

// Every stream carries [key, value] pairs of small integers, so any shape can follow any other.
// `distinct` and `consolidate` stop chains of joins from multiplying rows without bound.
const settle = (stream) =>
  stream.pipe(
    map(([key, value]) => [key, [key, value]]),
    distinct(),
    map(([, pair]) => pair),
  );
const joined = (left, right, type) =>
  settle(
    left.pipe(
      join(right, type),
      map(([key, [a, b]]) => [key, ((a ?? 1) + 2 * (b ?? 3)) % VALUES]),
      consolidate(),
    ),
  );
const rekeyed = (stream, by) =>
  stream.pipe(map(([key, value]) => [(key + value + by) % KEYS, value]));
const thinned = (stream, by) => stream.pipe(filter(([, value]) => (value + by) % 3 > 0));

const SHAPES = [
  ({ left, by }) => rekeyed(left, by),
  ({ left, by }) => thinned(left, by),
  ({ left }) => left.pipe(reduce((values) => (values.length ? [[total(values) % VALUES, 1]] : []))),
  ({ left, right }) => settle(left.pipe(concat(right))),
  ({ left, right, type }) => joined(left, right, type),
  // A diamond whose arms differ in length: a wrong order would show the join half an update.
  ({ left, by, type }) => joined(left, thinned(rekeyed(left, by), by), type),
];

/** Builds the graph of `seed` in `graph`, plays its updates, and returns all that could be seen. */
function play(graph, seed) {
  const random = createRandom(seed);
  const log = [];
  const inputs = Array.from({ length: 1 + random.below(4) }, () => graph.newInput());
  const streams = [...inputs];
  for (let shapes = 5 + random.below(20); shapes > 0; shapes--) {
    const stream = random.pick(SHAPES)({
      left: random.pick(streams),
      right: random.pick(streams),
      by: random.below(KEYS),
      type: random.pick(["inner", "left", "right", "full", "anti"]),
    });
    const id = streams.push(stream);
    stream.pipe(output((changes) => log.push(`${id}: ${changes}`)));
  }
  graph.finalize();

  const tables = inputs.map((input) => ({ input, rows: [] }));
  for (let update = 0; update < 20; update++) {
    for (let changes = random.below(5); changes > 0; changes--) {
      const { input, rows } = random.pick(tables);
      if (rows.length > 0 && random.below(3) === 0) {
        input.sendData([[rows.splice(random.below(rows.length), 1)[0], -1]]);
      } else {
        rows.push([random.below(KEYS), random.below(VALUES)]);
        input.sendData([[rows.at(-1), 1]]);
      }
    }
    log.push(`before: ${graph.pendingWork()}`);
    graph.run();
    log.push(`after: ${graph.pendingWork()}`);
  }
  return log;
}

describe.each([
  ["Wasm", Activations],
  ["pure", PureActivations],
])("on the %s store", (_, Queue) => {
  test("random graphs with diamonds and joins emit what stock emits, in the same order", () => {
    let messages = 0;
    for (let seed = 1; seed <= SEEDS; seed++) {
      const expected = play(new D2(), seed);
      expect(play(new ScheduledGraph(new Queue()), seed), `seed ${seed}`).toEqual(expected);
      messages += expected.filter((line) => line.includes("[[")).length;
    }
    expect(messages).toBeGreaterThan(20 * SEEDS);
  });
});

/** Counts down from 3 by sending each output back to the input, and returns what it saw. */
function countDown(graph, drive) {
  const seen = [];
  const input = graph.newInput();
  input.pipe(
    filter((number) => number > 0),
    consolidate(),
    output((changes) => {
      const [[number]] = changes.getInner();
      seen.push(number);
      input.sendData([[number - 1, 1]]);
    }),
  );
  graph.finalize();
  input.sendData([[3, 1]]);
  drive(graph);
  return seen;
}

describe.each([D2, ScheduledGraph])("$name", (Graph) => {
  test("run follows data that is sent back upstream, and step makes one pass", () => {
    expect(countDown(new Graph(), (graph) => graph.run())).toEqual([3, 2, 1]);
    expect(countDown(new Graph(), (graph) => graph.step())).toEqual([3]);
  });

  test("a graph does not run before it is finalized", () => {
    expect(() => new Graph().run()).toThrow("Graph not finalized");
    expect(() => new Graph().step()).toThrow("Graph not finalized");
  });
});

describe("the adapter's limits", () => {
  function graphWith(callback) {
    const graph = new ScheduledGraph();
    const input = graph.newInput();
    const seen = [];
    input.pipe(output(() => callback(graph)));
    input.pipe(output((changes) => seen.push(...changes.getInner())));
    graph.finalize();
    input.sendData([["row", 1]]);
    return { graph, seen };
  }

  test("a throwing operator surfaces as an OperatorError, after the others have run", () => {
    const { graph, seen } = graphWith(() => JSON.parse("{"));
    expect(() => graph.run()).toThrow(OperatorError);
    expect(seen).toEqual([["row", 1]]);
  });

  test("run from inside an operator is refused", () => {
    const { graph } = graphWith((graph) => graph.run());
    expect(() => graph.run()).toThrow("called from inside an operator");
  });

  test("an operator that reads another graph's edge is refused", () => {
    const stranger = { id: 0, inputs: [new D2().newInput().connectReader()] };
    expect(() => new ScheduledGraph().addOperator(stranger)).toThrow("outside this graph");
  });
});

/** Each shop's sales by category, worked out from scratch from a list of updates. */
function recompute(updates, query) {
  const tables = { orders: new Set(), products: new Set() };
  for (const { table, changes } of updates.flat().filter((part) => part.query === query)) {
    for (const [row, change] of changes) tables[table][change > 0 ? "add" : "delete"](row);
  }
  const sales = {};
  for (const order of [...tables.orders].filter(({ paid }) => paid)) {
    const { category, price } = [...tables.products].find(({ id }) => id === order.productId);
    sales[category] ??= { category, orders: 0, revenue: 0 };
    sales[category].orders++;
    sales[category].revenue += order.quantity * price;
  }
  return Object.keys(sales)
    .sort()
    .map((category) => sales[category]);
}

describe("the demo's queries", () => {
  test.each(ENGINE_NAMES)("the %s engine agrees with recomputing from scratch", (name) => {
    const queryCount = 12;
    const workload = createWorkload({ queryCount, seed: 7 });
    const updates = [workload.initial];
    for (let i = 0; i < 60; i++) updates.push(workload.next(1 + (i % queryCount)));
    const engine = createEngine(name, { queryCount });
    const results = new Results(queryCount);
    for (const update of updates) results.absorb(engine.apply(update));
    for (let query = 0; query < queryCount; query++) {
      expect(results.rows(query)).toEqual(recompute(updates, query));
    }
  });

  test("among 10,000 operators, a sparse update visits one query's where stock visits all", () => {
    const queryCount = 10_000 / OPERATORS_PER_QUERY;
    const workload = createWorkload({ queryCount });
    const update = workload.next(1);
    const [stock, scheduled] = ["stock", "scheduled"].map((name) => {
      const engine = createEngine(name, { queryCount });
      engine.apply(workload.initial);
      const before = engine.visits();
      engine.apply(update);
      return engine.visits() - before;
    });
    // One pass does the work, and a second finds none left.
    expect(stock).toBe(2 * 10_000);
    expect(scheduled).toBeGreaterThan(0);
    expect(scheduled).toBeLessThanOrEqual(OPERATORS_PER_QUERY);
  });

  test("the page's check notices an engine that loses output", async () => {
    const race = new Race({ queryCount: 5 });
    await race.load();
    await race.round(5);
    expect(race.mismatches).toBe(0);
    race.entrants[1].engine.apply = () => [];
    await race.round(5);
    expect(race.mismatches).toBeGreaterThan(0);
  });
});
