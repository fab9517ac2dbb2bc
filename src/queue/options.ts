import {
  checkCount,
  checkFunction,
  checkLimit,
  checkOptions,
  wrongNumber,
} from "../common/checks.js";

export interface ActivationsOptions {
  /**
   * The queue compacts past this multiple of its last compacted size. Above 1; default 2.
   * `Infinity` waits for `advance()`, as Timely does, unless storage runs out first.
   */
  growthFactor?: number | undefined;
  /** The threshold never falls below this many entries. Default 4096. */
  minThreshold?: number | undefined;
  /** Caps `stats().bytes`: half for pending entries, half for the active set. Default 2^30. */
  maxBytes?: number | undefined;
  /** Caps `stats().timers`. Default 2^22. */
  maxTimers?: number | undefined;
  /** The timers' clock, in milliseconds. Default `performance.now()`. */
  now?: (() => number) | undefined;
}

export type Settings = {
  readonly [Name in keyof ActivationsOptions]-?: NonNullable<ActivationsOptions[Name]>;
};

/** In the `amortized` benchmark, a much lower one costs time, and a higher one only memory. */
const DEFAULT_MIN_THRESHOLD = 4096;

/** Looks `performance` up at each call, so fake timers work whenever they are installed. */
function hostClock(): number {
  return performance.now();
}

export function readOptions(options: ActivationsOptions = {}): Settings {
  const call = "Activations";
  checkOptions(call, options);
  const {
    growthFactor = 2,
    minThreshold = DEFAULT_MIN_THRESHOLD,
    maxBytes = 2 ** 30,
    maxTimers = 2 ** 22,
    now = hostClock,
  } = options;
  if (typeof growthFactor !== "number" || !(growthFactor > 1)) {
    throw wrongNumber(call, "growthFactor", "a number above 1", growthFactor);
  }
  checkCount(call, "minThreshold", minThreshold);
  checkLimit(call, "maxBytes", maxBytes);
  checkLimit(call, "maxTimers", maxTimers);
  checkFunction(call, "now", now);
  // `performance.now` throws unless it is called as a method of `performance`.
  const clock = now === globalThis.performance?.now ? hostClock : now;
  return { growthFactor, minThreshold, maxBytes, maxTimers, now: clock };
}
