// Seeing and forcing the growth of linear memory. Import this before the first queue is made.

import { linearBytes } from "../programs/harness.ts";

export { linearBytes };

/** Kept alive, so that no later call has their storage to fill again. */
const ballast = [];

/** Fills new queues until their kernel's memory grows, which detaches every view of it. */
export function growMemory(Activations) {
  const longPath = Array.from({ length: 256 }, () => 2 ** 31);
  for (const before = linearBytes(); linearBytes() === before;) {
    const queue = new Activations({ growthFactor: Infinity });
    if (queue.backend !== "wasm") return;
    ballast.push(queue);
    for (let i = 0; i < 100; i++) queue.activate(longPath);
  }
}
