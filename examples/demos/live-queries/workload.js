// Seeded data for a chain of shops, and the live query that each shop keeps over it.
//
// An *update* is a list of `{ query, table, changes }`, in ascending order of `query`, where
// `changes` holds db-ivm's `[row, multiplicity]` pairs.

import { consolidate, filter, groupBy, groupByOperators, join, map } from "@tanstack/db-ivm";
import { createRandom } from "../shared/random.js";

const { count, sum } = groupByOperators;

const CATEGORIES = ["Bakery", "Coffee", "Dairy", "Produce"];
const PRODUCTS_PER_SHOP = 8;
const ORDERS_PER_SHOP = 12;

/** Nine in {@link salesByCategory}, whose `groupBy` is three, and the one that takes its output. */
export const OPERATORS_PER_QUERY = 10;

/** Paid orders, joined with their products and totalled by category. */
export function salesByCategory({ orders, products }) {
  return orders.pipe(
    filter((order) => order.paid),
    // db-ivm's join index tells `[id, row]` values apart by id, where it would hash a bare row.
    map((order) => [order.productId, [order.id, order]]),
    join(products.pipe(map((product) => [product.id, product]))),
    map(([, [[, order], { category, price }]]) => ({ category, total: order.quantity * price })),
    groupBy(({ category }) => ({ category }), {
      orders: count(),
      revenue: sum((sale) => sale.total),
    }),
    consolidate(),
  );
}

/**
 * Returns `initial`, the update that loads every shop, and `next(touched)`, which makes an update
 * that replaces one order in each of `touched` shops: 1 is sparse, `queryCount` is dense. Tables
 * keep their size, so the cost of an update does not drift.
 */
export function createWorkload({ queryCount, seed = 1 }) {
  const random = createRandom(seed);
  const newProduct = (id) => ({
    id,
    category: CATEGORIES[id % CATEGORIES.length],
    price: 2 + random.below(18),
  });
  const newOrder = (id) => ({
    id,
    productId: random.below(PRODUCTS_PER_SHOP),
    quantity: 1 + random.below(9),
    paid: random.below(5) > 0,
  });
  const shops = times(queryCount, () => ({
    products: times(PRODUCTS_PER_SHOP, newProduct),
    orders: times(ORDERS_PER_SHOP, newOrder),
  }));

  function replaceOrder(query) {
    const { orders } = shops[query];
    const id = random.below(orders.length);
    const removal = [orders[id], -1];
    orders[id] = newOrder(id);
    return { query, table: "orders", changes: [removal, [orders[id], 1]] };
  }

  return {
    initial: shops.flatMap((shop, query) =>
      Object.entries(shop).map(([table, rows]) => ({
        query,
        table,
        changes: rows.map((row) => [row, 1]),
      })),
    ),
    next(touched) {
      if (!Number.isInteger(touched) || touched < 1 || touched > queryCount) {
        throw new RangeError(
          `next: touched must be an integer in [1, ${queryCount}], got ${touched}`,
        );
      }
      // One shop from each of `touched` equal ranges: distinct, and already in order.
      const boundary = (range) => Math.floor((range * queryCount) / touched);
      return times(touched, (range) => {
        const first = boundary(range);
        return replaceOrder(first + random.below(boundary(range + 1) - first));
      });
    },
  };
}

function times(length, make) {
  return Array.from({ length }, (_, index) => make(index));
}
