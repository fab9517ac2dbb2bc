// The timers as the rest of the queue sees them: a clock, and a source of activations.

import { wrongNumber } from "../../common/checks.js";
import type { ActivationSource, Handle, Intake } from "../door.js";
import type { Settings } from "../options.js";
import { callOf, type TimerKind } from "./kinds.js";
import { TimerTable } from "./table.js";

/**
 * Timers that fire are often set again in the same step, so their rows are kept until the clock is
 * next looked at. But not more than this many rows and entries, which take a few megabytes.
 */
const KEPT_FOR_A_STEP = 2 ** 18;

export class Timers implements ActivationSource {
  /** Made for the first timer. */
  #table: TimerTable | undefined;
  readonly #now: () => number;
  readonly #maxTimers: number;
  readonly #delivered: (handle: Handle) => void;
  #time = -Infinity;

  /** `delivered` hears when a timer has put a handle's path in the queue. */
  constructor({ now, maxTimers }: Settings, delivered: (handle: Handle) => void) {
    this.#delivered = delivered;
    this.#now = now;
    this.#maxTimers = maxTimers;
  }

  get table(): TimerTable | undefined {
    return this.#table;
  }

  /** `Infinity` with no timer. */
  get nextDeadline(): number {
    return this.#table === undefined ? Infinity : this.#table.nextDeadline;
  }

  /** From the latest clock reading to the next deadline: at most 0 if one is due. */
  get delayMs(): number {
    return this.nextDeadline - this.#time;
  }

  needTable(): TimerTable {
    return (this.#table ??= new TimerTable(this.#maxTimers));
  }

  /** Reads the clock, if there is a timer that it could show to be due. */
  refresh(): void {
    const table = this.#table;
    if (table === undefined) return;
    table.tidy();
    if (table.size > 0) this.#readClock();
  }

  /** `Infinity` if the sum is too large for a number, which is as good as never. */
  deadlineAfter(kind: TimerKind, ms: number): number {
    const time = this.#readClock();
    if (!Number.isFinite(time)) throw badReading(kind, time);
    return Math.ceil(time + ms);
  }

  hasArrivals(): boolean {
    return this.#table !== undefined && this.#table.isDueBy(this.#time);
  }

  drain(intake: Intake): void {
    const table = this.#table;
    if (table === undefined || !table.isDueBy(this.#time)) return;
    table.deliver(this.#time, intake, this.#delivered);
    if (table.extent > KEPT_FOR_A_STEP) table.tidy();
  }

  dispose(): void {
    this.#table = undefined;
  }

  /**
   * The clock is the caller's code, so read it before touching any state. A reading that is no time
   * leaves the last good one: it must not hold up the entries already pending.
   */
  #readClock(): number {
    const now = this.#now;
    const time = now();
    if (Number.isFinite(time)) this.#time = time;
    return time;
  }
}

function badReading(kind: TimerKind, time: unknown): Error {
  return wrongNumber(callOf(kind), "the result of now()", "a finite number", time);
}
