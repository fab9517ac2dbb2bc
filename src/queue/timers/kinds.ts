// The kinds of timer. A path holds one of each, but one of `AFTER` for each deadline.

import { checkNumber } from "../../common/checks.js";

export const AFTER = 1;
export const WITHIN = 2;
export const DEBOUNCE = 3;

export type TimerKind = typeof AFTER | typeof WITHIN | typeof DEBOUNCE;

/** The public call that sets such a timer. */
export function callOf(kind: TimerKind): string {
  return kind === AFTER ? "activateAfter" : kind === WITHIN ? "activateWithin" : "debounce";
}

/** Whether `ms` calls for a timer. */
export function isDelay(ms: number): boolean {
  return typeof ms === "number" && ms > 0 && ms < Infinity;
}

/** Checks an `ms` that is no delay, and tells now from never. */
export function meansNow(kind: TimerKind, ms: number): boolean {
  checkNumber(callOf(kind), "ms", ms);
  return ms <= 0;
}
