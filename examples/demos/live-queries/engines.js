// Three ways to keep the same live queries up to date.

import { D2, output } from "@tanstack/db-ivm";
import { ScheduledGraph } from "./scheduled-graph.js";
import { salesByCategory } from "./workload.js";

/** Stock db-ivm, counting its visits. */
class StockGraph extends D2 {
  #operatorCount = 0;
  #passes = 0;

  get visits() {
    return this.#passes * this.#operatorCount;
  }

  // Each pass asks every operator. Wrapping only the first keeps the count out of the timings.
  addOperator(operator) {
    super.addOperator(operator);
    if (this.#operatorCount++ > 0) return;
    const { hasPendingWork } = operator;
    operator.hasPendingWork = () => {
      this.#passes++;
      return hasPendingWork.call(operator);
    };
  }
}

const sharing = (graph) => () => graph;

/** Each returns a function that gives the next query its graph. */
const LAYOUTS = {
  stock: () => sharing(new StockGraph()),
  scheduled: (queue) => sharing(new ScheduledGraph(queue)),
  separate: () => () => new StockGraph(),
};

export const ENGINE_NAMES = Object.keys(LAYOUTS);

/**
 * Builds `queryCount` queries in one stock graph ("stock"), in one scheduled graph on `queue`
 * ("scheduled"), or in a stock graph each ("separate").
 *
 * `apply(update)` runs an update to completion, and returns the `{ query, changes }` that came out.
 * `visits()` totals the times that an operator was asked for work.
 */
export function createEngine(name, { queryCount, queue }) {
  const graphOf = Array.from({ length: queryCount }, LAYOUTS[name](queue));
  const graphs = [...new Set(graphOf)];
  let emitted = [];

  const tablesOf = graphOf.map((graph, query) => {
    const tables = { orders: graph.newInput(), products: graph.newInput() };
    const emit = (changes) => emitted.push({ query, changes: changes.getInner() });
    salesByCategory(tables).pipe(output(emit));
    return tables;
  });
  for (const graph of graphs) graph.finalize();

  return {
    apply(update) {
      emitted = [];
      update.forEach(({ query, table, changes }, index) => {
        tablesOf[query][table].sendData(changes);
        // A graph runs once it has all of its share of the update.
        const isLast = index + 1 === update.length;
        if (isLast || graphOf[update[index + 1].query] !== graphOf[query]) graphOf[query].run();
      });
      return emitted;
    },
    visits: () => graphs.reduce((total, graph) => total + graph.visits, 0),
  };
}
