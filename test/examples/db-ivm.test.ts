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
import { ENGINE_NAMES, createEngine } from "../../examples/demos/live-queries/engines.ts";
import { Race } from "../../examples/demos/live-queries/race.ts";
import { Results } from "../../examples/demos/live-queries/results.ts";
import { ScheduledGraph } from "../../examples/demos/live-queries/scheduled-graph.ts";
import { OPERATORS_PER_QUERY, createWorkload } from "../../examples/demos/live-queries/workload.ts";
import { createRandom } from "../../examples/demos/shared/random.ts";
import { sized } from "../support/sizes.ts";

const SEEDS = sized(15, 100);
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
function play(graph, seed, drive = "run") {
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
    stream.pipe(output((changes) => log.push(`${id}: ${changes}, ${graph.pendingWork()}`)));
  }
  log.push(`built: ${graph.pendingWork()}`);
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
    graph[drive]();
    log.push(`after: ${graph.pendingWork()}`);
  }
  return log;
}

describe.each([
  ["Wasm", Activations],
  ["pure", PureActivations],
])("on the %s store", (_, Queue) => {
  test.each(["run", "step"])(
    "under %s, random graphs with diamonds and joins match stock's outputs, order and pendingWork",
    (drive) => {
      let messages = 0;
      for (let seed = 1; seed <= SEEDS; seed++) {
        const expected = play(new D2(), seed, drive);
        expect(play(new ScheduledGraph(new Queue()), seed, drive), `seed ${seed}`).toEqual(
          expected,
        );
        messages += expected.filter((line) => line.includes("[[")).length;
      }
      expect(messages).toBeGreaterThan(20 * SEEDS);
    },
  );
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

/** Finalizes `graph` with one input that feeds each of `callbacks`, and sends it a row. */
function fanOut(graph, callbacks) {
  const input = graph.newInput();
  for (const callback of callbacks) input.pipe(output(() => callback(graph)));
  graph.finalize();
  input.sendData([["row", 1]]);
  return graph;
}

describe.each([D2, ScheduledGraph])("$name", (Graph) => {
  test("run follows data that is sent back upstream, and step makes one pass", () => {
    expect(countDown(new Graph(), (graph) => graph.run())).toEqual([3, 2, 1]);
    expect(countDown(new Graph(), (graph) => graph.step())).toEqual([3]);
  });

  test("pendingWork is true only for data that an operator can read, even before finalize", () => {
    const graph = new Graph();
    const input = graph.newInput();
    input.sendData([["unheard", 1]]);
    input.pipe(output(() => {}));
    expect(graph.pendingWork()).toBe(false);
    input.sendData([["heard", 1]]);
    expect(graph.pendingWork()).toBe(true);
    graph.finalize();
    graph.run();
    expect(graph.pendingWork()).toBe(false);
  });

  test("inside an operator, pendingWork counts those that are still to run in this pass", () => {
    const answers = [];
    const graph = new Graph();
    const ask = () => answers.push(graph.pendingWork());
    fanOut(graph, [ask, ask]).run();
    expect(answers).toEqual([true, false]);
  });

  test.each(["run", "step"])("a throw ends %s at once, and later work stays pending", (drive) => {
    const seen = [];
    const graph = fanOut(new Graph(), [() => JSON.parse("{"), () => seen.push("later")]);
    expect(() => graph[drive]()).toThrow("JSON");
    expect([graph.pendingWork(), seen]).toEqual([true, []]);
    graph[drive]();
    expect([graph.pendingWork(), seen]).toEqual([false, ["later"]]);
  });

  test("an operator that leaves input unread stays pending, and runs again", () => {
    const graph = new Graph();
    const input = graph.newInput();
    const reader = input.connectReader();
    input.sendData([["sent before the operator was added", 1]]);
    let runs = 0;
    graph.addOperator({
      inputs: [reader],
      output: graph.newInput().writer,
      hasPendingWork: () => !reader.isEmpty(),
      run: () => ++runs === 3 && reader.drain(),
    });
    graph.finalize();
    graph.step();
    expect([graph.pendingWork(), runs]).toEqual([true, 1]);
    graph.run();
    expect([graph.pendingWork(), runs]).toEqual([false, 3]);
  });

  test("a graph does not run before it is finalized", () => {
    expect(() => new Graph().run()).toThrow("Graph not finalized");
    expect(() => new Graph().step()).toThrow("Graph not finalized");
  });
});

describe("the adapter's limits", () => {
  test("a throwing operator surfaces as an OperatorError", () => {
    const graph = fanOut(new ScheduledGraph(), [() => JSON.parse("{")]);
    expect(() => graph.run()).toThrow(OperatorError);
  });

  test("run from inside an operator is refused", () => {
    const graph = fanOut(new ScheduledGraph(), [(graph) => graph.run()]);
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
