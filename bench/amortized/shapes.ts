// The shapes of path that the compaction suites use. Each gives a different path for each number.

import { scatter } from "../random.ts";

export const SHAPES = {
  /** Three segments below 100, as the operators of nested scopes have. */
  small: (n: number) => [(n / 10_000) | 0, ((n / 100) | 0) % 100, n % 100],
  /** A table, and a 32-bit id in it. */
  hashed: (n: number) => [0, scatter(n)],
  /** Three 32-bit segments. */
  wide: (n: number) => [scatter(n), scatter(~n), scatter(3 * n)],
  /** Twelve segments that all paths share, and then a 30-bit id. */
  long: (n: number) => [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, scatter(n) >>> 2],
};

export type Shape = keyof typeof SHAPES;
