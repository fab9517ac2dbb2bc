import {
  checkCount,
  checkFunction,
  checkLimit,
  checkOptions,
  wrongNumber,
} from "../common/checks.js";
import type { ActivationsOptions } from "./types.js";

export type Settings = {
  readonly [Name in keyof ActivationsOptions]-?: NonNullable<ActivationsOptions[Name]>;
};

/** Chosen by the `floor` benchmark; see docs/performance.md. */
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
  return { growthFactor, minThreshold, maxBytes, maxTimers, now };
}
