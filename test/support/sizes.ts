// `npm test` runs each load at the smallest size that shows its fault. `npm run test:long` runs
// every test file that imports this one again, at full size.

import { around } from "./paths.ts";

/** Whether this is `test:long`, which alone runs the tests that have no small size. */
export const FULL_SIZE = process.env.FULL_SIZE === "true";

export const sized = (small, full) => (FULL_SIZE ? full : small);

/** For large cut-offs: the size just past each, and at full size also those at it and just below. */
export const beyond = (...sizes) =>
  sized(
    sizes.map((size) => size + 1),
    around(...sizes),
  );
