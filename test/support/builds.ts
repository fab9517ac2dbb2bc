// The builds that one suite runs against. `npm test` makes them first.

import * as main from "activation-queue";
import * as pure from "activation-queue/pure";
import * as threads from "activation-queue/threads";
import * as debug from "../../build/debug/index.js";
import * as debugThreads from "../../build/debug/threads.js";

/** The two that users import. */
export const entries = [
  { name: "wasm", ...main, ...threads },
  { name: "pure", ...pure, ...threads },
];

/** Those, and the main entry on a kernel that asserts its invariants. */
export const builds = [...entries, { name: "debug", ...debug, ...debugThreads }];

/** The builds that run on Wasm. */
export const kernels = builds.filter(({ name }) => name !== "pure");
