import { wrongNumber } from "../../common/checks.js";
import { callOf, type TimerKind } from "./kinds.js";

/**
 * A queue's `now()`. That is the caller's code, and may set timers itself: so read it before
 * touching any state.
 */
export class Clock {
  readonly #now: () => number;
  #time = -Infinity;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** The latest good reading. One that is no time must not hold up the entries already pending. */
  get time(): number {
    return this.#time;
  }

  read(): number {
    const now = this.#now;
    const time = now();
    if (Number.isFinite(time)) this.#time = time;
    return time;
  }

  /** `Infinity` if the sum is too large for a number, which is as good as never. */
  deadlineAfter(kind: TimerKind, ms: number): number {
    const time = this.read();
    if (!Number.isFinite(time)) throw badReading(kind, time);
    return Math.ceil(time + ms);
  }
}

function badReading(kind: TimerKind, time: unknown): Error {
  return wrongNumber(callOf(kind), "the result of now()", "a finite number", time);
}
