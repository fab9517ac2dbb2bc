// The timer calls, of paths, handles and operators alike; and the timers as a source of activations.

import { MAX_SEGMENTS } from "../../../assembly/shared.js";
import { outOfMemory, tryAllocate } from "../../common/allocation.js";
import { checkNumber } from "../../common/checks.js";
import { copyPath, readPath, type Path } from "../../common/path.js";
import type { Encoded } from "../../store/store.js";
import { COPY_PATH, TIMER_ROW } from "../door.js";
import type { ActivationSource, OperatorTimers, Timed } from "../door.js";
import type { Settings } from "../options.js";
import type { TimerIntake } from "../sources.js";
import type { Stores } from "../stores.js";
import { Clock } from "./clock.js";
import { DEBOUNCE, callOf, type TimerKind } from "./kinds.js";
import { NO_ROW } from "./row.js";
import { TimerTable } from "./table.js";

/**
 * Timers that fire are often set again in the same step, so their rows are kept until the clock is
 * next looked at. But not more than this many rows and entries, which take up to 10 MB.
 */
const KEPT_FOR_A_STEP = 2 ** 18;

/** The path of the timer that is being set. Reusing one array spares an allocation a call. */
const input = /* @__PURE__ */ new Uint32Array(MAX_SEGMENTS);

/** The queue, as its timers see it. */
export interface TimerHost {
  readonly stores: Stores;
  activate(call: string, path: Encoded): void;
  /** From now on, each step must ask the timers. */
  timersBegan(): void;
  /** Someone may be waiting on the timers as they were before this call, or on the clock. */
  timersChanged(): void;
}

export class Timers implements OperatorTimers, ActivationSource {
  /** Made for the first timer. */
  #table: TimerTable | undefined;
  #isParked = false;
  /** `hasArrivals` has said yes since the last step, so someone may be waiting for a due timer to go. */
  #hasShownDue = false;
  readonly #clock: Clock;
  readonly #host: TimerHost;
  readonly #maxTimers: number;

  constructor(host: TimerHost, { now, maxTimers }: Settings) {
    this.#clock = new Clock(now);
    this.#host = host;
    this.#maxTimers = maxTimers;
  }

  get size(): number {
    return this.#table?.size ?? 0;
  }

  /** `Infinity` with no timer. */
  get nextDeadline(): number {
    return this.#table === undefined ? Infinity : this.#table.nextDeadline;
  }

  /** From the latest clock reading to the next deadline: at most 0 if one is due. */
  get delayMs(): number {
    return this.nextDeadline - this.#clock.time;
  }

  /** Checks `path` and `ms`. If that means now, it activates `handle`, which spares a repeat. */
  set(path: Path, kind: TimerKind, ms: number, handle?: { activate(): void }): void {
    if (!isDelay(ms)) return this.#setNoTimer(path, kind, ms, handle);
    const deadline = this.#clock.deadlineAfter(kind, ms);
    try {
      if (deadline === Infinity) return this.#setNoTimer(path, kind, deadline);
      const length = readPath(callOf(kind), path, input);
      const table = this.#tableFor(kind, input, length);
      if (table !== undefined) table.set(table.rowOf(input, length, kind), kind, deadline);
    } finally {
      // Even a refused call has read the clock.
      this.#report();
    }
  }

  setFor(operator: Timed, kind: TimerKind, ms: number): void {
    if (!isDelay(ms)) return this.#setNoTimer(operator[COPY_PATH](), kind, ms, operator);
    const deadline = this.#clock.deadlineAfter(kind, ms);
    const table = this.#table;
    const row = operator[TIMER_ROW];
    try {
      if (deadline === Infinity) this.#setNoTimer(operator[COPY_PATH](), kind, deadline);
      else if (row === NO_ROW || table === undefined) this.#seatAndSet(operator, kind, deadline);
      else table.set(row, kind, deadline);
    } finally {
      this.#report();
    }
  }

  cancel(prefix: readonly number[]): void {
    this.#table?.cancel(prefix);
    this.#report();
  }

  cancelFor(operator: Timed): void {
    const table = this.#table;
    if (table === undefined) return;
    const row = operator[TIMER_ROW];
    if (row === NO_ROW) table.cancel(operator[COPY_PATH]());
    else table.cancelFrom(row);
    this.#report();
  }

  /** Reads the clock, if there is a timer that it could show to be due. */
  refresh(): void {
    const table = this.#table;
    if (table === undefined) return;
    table.tidy();
    if (table.size > 0) this.#clock.read();
    if (!this.#hasShownDue || table.isDueBy(this.#clock.time)) return;
    // The clock may have gone back.
    this.#hasShownDue = false;
    this.#host.timersChanged();
  }

  hasArrivals(): boolean {
    const isDue = this.#table !== undefined && this.#table.isDueBy(this.#clock.time);
    if (isDue) this.#hasShownDue = true;
    return isDue;
  }

  drain(intake: TimerIntake): void {
    const table = this.#table;
    const { time } = this.#clock;
    this.#hasShownDue = false;
    if (table === undefined || !table.isDueBy(time)) return;
    table.deliver(time, intake);
    if (table.extent > KEPT_FOR_A_STEP) table.tidy();
  }

  setParked(parked: boolean): void {
    this.#isParked = parked;
  }

  dispose(): void {
    this.#table = undefined;
  }

  #report(): void {
    if (this.#isParked || this.#hasShownDue) this.#host.timersChanged();
  }

  /** Refuses a path that can never fit. A disposed queue stays without a table. */
  #tableFor(kind: TimerKind, path: ArrayLike<number>, length: number): TimerTable | undefined {
    const { stores } = this.#host;
    if (stores.disposed) return undefined;
    stores.checkFits(callOf(kind), path, length);
    return this.#table ?? this.#createTable(kind);
  }

  #createTable(kind: TimerKind): TimerTable {
    const table = tryAllocate(() => new TimerTable(this.#maxTimers));
    if (table === undefined) throw outOfMemory(callOf(kind));
    this.#host.timersBegan();
    return (this.#table = table);
  }

  #seatAndSet(operator: Timed, kind: TimerKind, deadline: number): void {
    // The clock may have disposed it.
    if (operator.disposed) return;
    const path = operator[COPY_PATH]();
    const table = this.#tableFor(kind, path, path.length);
    table?.set(table.seat(operator, path, kind), kind, deadline);
  }

  /** For an `ms` that means now or never, or is no number. */
  #setNoTimer(path: Path, kind: TimerKind, ms: number, handle?: { activate(): void }): void {
    const call = callOf(kind);
    checkNumber(call, "ms", ms);
    const copy = copyPath(call, path);
    if (ms <= 0 && handle !== undefined) handle.activate();
    else if (ms <= 0) this.#host.activate(call, this.#host.stores.pending.encode(copy));
    if (kind !== DEBOUNCE) return;
    this.#table?.dropDebounce(copy);
    this.#report();
  }
}

function isDelay(ms: number): boolean {
  return typeof ms === "number" && ms > 0 && ms < Infinity;
}
