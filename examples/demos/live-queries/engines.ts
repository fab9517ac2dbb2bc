// Three ways to keep the same live queries up to date.

import { D2, output, type MultiSetArray } from "@tanstack/db-ivm";
import type { ActivationQueue } from "activation-queue";
import { ScheduledGraph, type GraphOperator } from "./scheduled-graph.ts";
import { salesByCategory } from "./workload.ts";
import type { Order, Product, Sales, Update } from "./workload.ts";

export const ENGINE_NAMES = ["stock", "scheduled", "separate"] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

export interface EngineOptions {
  queryCount: number;
  /** For the scheduled engine, which otherwise makes its own. */
  queue?: ActivationQueue;
}

/** A change to one query's result. */
export interface Emitted {
  query: number;
  changes: MultiSetArray<[key: string, row: Sales]>;
}

export interface Engine {
  /** Runs an update to completion, and returns what came out. */
  apply(update: Update): Emitted[];
  /** Totals the times that an operator was visited, to see whether it has work. */
  visits(): number;
}

/** Stock db-ivm, counting its visits. */
class StockGraph extends D2 {
  #operatorCount = 0;
  #passes = 0;

  get visits(): number {
    return this.#passes * this.#operatorCount;
  }

  // Each pass asks every operator. Wrapping only the first keeps the count out of the timings.
  override addOperator(operator: GraphOperator): void {
    super.addOperator(operator);
    if (this.#operatorCount++ > 0) return;
    const { hasPendingWork } = operator;
    operator.hasPendingWork = () => {
      this.#passes++;
      return hasPendingWork.call(operator);
    };
  }
}

type Graph = StockGraph | ScheduledGraph;

const sharing = (graph: Graph) => () => graph;

/** Each returns a function that gives the next query its graph. */
const LAYOUTS: Record<EngineName, (queue?: ActivationQueue) => () => Graph> = {
  stock: () => sharing(new StockGraph()),
  scheduled: (queue) => sharing(new ScheduledGraph(queue)),
  separate: () => () => new StockGraph(),
};

/**
 * Builds `queryCount` queries in one stock graph ("stock"), in one scheduled graph on `queue`
 * ("scheduled"), or in a stock graph each ("separate").
 */
export function createEngine(name: EngineName, { queryCount, queue }: EngineOptions): Engine {
  const graphOf = Array.from({ length: queryCount }, LAYOUTS[name](queue));
  const graphs = [...new Set(graphOf)];
  let emitted: Emitted[] = [];

  const tablesOf = graphOf.map((graph, query) => {
    const tables = { orders: graph.newInput<Order>(), products: graph.newInput<Product>() };
    salesByCategory(tables).pipe(
      output((changes) => emitted.push({ query, changes: changes.getInner() })),
    );
    return tables;
  });
  for (const graph of graphs) graph.finalize();

  return {
    apply(update) {
      emitted = [];
      update.forEach(({ query, table, changes }, index) => {
        if (table === "orders") tablesOf[query].orders.sendData(changes);
        else tablesOf[query].products.sendData(changes);
        // A graph runs once it has all of its share of the update.
        const isLast = index + 1 === update.length;
        if (isLast || graphOf[update[index + 1].query] !== graphOf[query]) graphOf[query].run();
      });
      return emitted;
    },
    visits: () => graphs.reduce((total, graph) => total + graph.visits, 0),
  };
}
