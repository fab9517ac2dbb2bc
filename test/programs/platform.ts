import { range } from "../support/paths.ts";
import { step } from "../support/queue.ts";
import { load, main } from "./harness.ts";

/** A module with one function, which uses a SIMD instruction. */
const SIMD_MODULE = Uint8Array.of(
  0,
  97,
  115,
  109,
  1,
  0,
  0,
  0,
  1,
  4,
  1,
  96,
  0,
  0,
  3,
  2,
  1,
  0,
  10,
  11,
  1,
  9,
  0,
  65,
  0,
  253,
  15,
  253,
  98,
  26,
  11,
);

await main({
  async fakeTimers(when) {
    let time = 0;
    const timers = [];
    const install = () => {
      globalThis.performance = { now: () => time };
      globalThis.setTimeout = (callback, ms) => timers.push({ callback, ms });
      globalThis.clearTimeout = () => {};
    };
    if (when === "before") install();
    const { Activations } = await load("wasm");
    const queue = new Activations();
    if (when === "after") install();

    queue.activateAfter([1], 3_600_000);
    const parked = queue.park();
    time += timers[0].ms;
    timers[0].callback();
    await parked;
    return { delays: timers.map(({ ms }) => ms), delivered: step(queue) };
  },

  /** `refusal` makes compiling throw it, as a Content-Security-Policy or Firefox does. */
  async sort(refusal) {
    let attempts = 0;
    if (refusal) {
      WebAssembly.Module = function () {
        attempts++;
        throw refusal;
      };
    }
    const { Activations } = await load("wasm");
    const [, queue] = range(2, () => new Activations());
    const paths = range(5000, (i) => [(i * 7) % 1000, ...range(i % 2 ? 12 : 0)]);
    return {
      backend: queue.backend,
      reason: String(queue.fallbackReason),
      attempts,
      distinct: step(queue, paths).length,
      hasSimd: globalThis.WebAssembly?.validate(SIMD_MODULE),
    };
  },
});
