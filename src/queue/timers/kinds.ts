// The kinds of timer. A path holds one of each, but one of `AFTER` for each deadline.

export const AFTER = 1;
export const WITHIN = 2;
export const DEBOUNCE = 3;

export type TimerKind = typeof AFTER | typeof WITHIN | typeof DEBOUNCE;

/** The public call that sets such a timer. */
export function callOf(kind: TimerKind): string {
  return kind === AFTER ? "activateAfter" : kind === WITHIN ? "activateWithin" : "debounce";
}
