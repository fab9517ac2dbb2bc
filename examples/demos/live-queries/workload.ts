// Seeded data for a chain of shops, and the live query that each shop keeps over it.

import { consolidate, filter, groupBy, groupByOperators, join, map } from "@tanstack/db-ivm";
import type { IStreamBuilder, MultiSetArray } from "@tanstack/db-ivm";
import { createRandom } from "../shared/random.ts";

const { count, sum } = groupByOperators;

export const CATEGORIES = ["Bakery", "Coffee", "Dairy", "Produce"];
const PRODUCTS_PER_SHOP = 8;
const ORDERS_PER_SHOP = 12;

/** Nine in {@link salesByCategory}, whose `groupBy` is three, and the one that takes its output. */
export const OPERATORS_PER_QUERY = 10;

export interface Order {
  id: number;
  productId: number;
  quantity: number;
  paid: boolean;
}

export interface Product {
  id: number;
  category: string;
  price: number;
}

interface Sale {
  category: string;
  total: number;
}

/** A row of a query's result. */
export interface Sales {
  category: string;
  orders: number;
  revenue: number;
}

/** db-ivm's `[row, multiplicity]` pairs, for one table of one query. */
type TableChanges =
  | { query: number; table: "orders"; changes: MultiSetArray<Order> }
  | { query: number; table: "products"; changes: MultiSetArray<Product> };

/** Changes that are applied together, in ascending order of `query`. */
export type Update = TableChanges[];

export interface Workload {
  /** The update that loads every shop. */
  initial: Update;
  /**
   * Makes an update that replaces one order in each of `touched` shops: 1 is sparse, `queryCount`
   * is dense. Tables keep their size, so the cost of an update does not drift.
   */
  next(touched: number): Update;
}

/** Paid orders, joined with their products and totalled by category. */
export function salesByCategory({
  orders,
  products,
}: {
  orders: IStreamBuilder<Order>;
  products: IStreamBuilder<Product>;
}): IStreamBuilder<[string, Sales]> {
  return orders.pipe(
    filter((order) => order.paid),
    // db-ivm's join index tells `[id, row]` values apart by id, where it would hash a bare row.
    map((order): [number, [number, Order]] => [order.productId, [order.id, order]]),
    join(products.pipe(map((product): [number, Product] => [product.id, product]))),
    // The types allow for an outer join's nulls, which an inner join never gives.
    map(([, [sold, product]]): Sale => ({
      category: product!.category,
      total: sold![1].quantity * product!.price,
    })),
    groupBy(({ category }: Sale) => ({ category }), {
      orders: count<Sale>(),
      revenue: sum<Sale>((sale) => sale.total),
    }),
    consolidate(),
  );
}

export function createWorkload({
  queryCount,
  seed = 1,
}: {
  queryCount: number;
  seed?: number;
}): Workload {
  const random = createRandom(seed);
  const newProduct = (id: number): Product => ({
    id,
    category: CATEGORIES[id % CATEGORIES.length],
    price: 2 + random.below(18),
  });
  const newOrder = (id: number): Order => ({
    id,
    productId: random.below(PRODUCTS_PER_SHOP),
    quantity: 1 + random.below(9),
    paid: random.below(5) > 0,
  });
  const shops = times(queryCount, () => ({
    products: times(PRODUCTS_PER_SHOP, newProduct),
    orders: times(ORDERS_PER_SHOP, newOrder),
  }));

  function replaceOrder(query: number): TableChanges {
    const { orders } = shops[query];
    const id = random.below(orders.length);
    const replaced = orders[id];
    orders[id] = newOrder(id);
    return {
      query,
      table: "orders",
      changes: [
        [replaced, -1],
        [orders[id], 1],
      ],
    };
  }

  return {
    initial: shops.flatMap(({ products, orders }, query): Update => [
      { query, table: "products", changes: inserted(products) },
      { query, table: "orders", changes: inserted(orders) },
    ]),
    next(touched) {
      if (!Number.isInteger(touched) || touched < 1 || touched > queryCount) {
        throw new RangeError(
          `next: touched must be an integer in [1, ${queryCount}], got ${touched}`,
        );
      }
      // One shop from each of `touched` equal ranges: distinct, and already in order.
      const boundary = (range: number) => Math.floor((range * queryCount) / touched);
      return times(touched, (range) => {
        const first = boundary(range);
        return replaceOrder(first + random.below(boundary(range + 1) - first));
      });
    },
  };
}

function inserted<Row>(rows: Row[]): MultiSetArray<Row> {
  return rows.map((row) => [row, 1]);
}

function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}
