// The timer calls of the queue, of activators and of operators. Start here to read the timers.
//
// Each timer is a *row* of a typed array, which a trie finds by path. It is also *filed* in the
// buckets, a priority queue that finds it by deadline. Here is the life of one timer:
//
//   Set       At time 100, `debounce([0, 2], 50)` reads the clock, and finds or adds the row for
//             [0, 2] (trie.ts). The table (table.ts) files the row under 150, and writes the
//             deadline 150 in the row (rows.ts).
//   Put off   At 120, the same call finds the same row, and only writes the deadline 170 in it. The
//             row stays filed under 150.
//   Refiled   At 150, `advance()` asks the table for a timer that is due. The row comes first in the
//             buckets, but its deadline is now 170, so the table files it again under that.
//   Fired     At 170, the row comes first again, and its deadline matches. `deliver` (delivery.ts) calls
//             the table's `fire`, which adds [0, 2] to the pending entries and unsets the row.
//   Swept     The row stays, in case the path gets another timer. Once unused rows are many
//             (sweep-policy.ts), the table drops them all at once.
//
// An operator's timer goes the same way, except that the operator remembers its row (operators.ts).
//
// A row is either of the first two below, and may be any of the other four.
//
//   own      It stands for a path, and holds that path's first timer.
//   extra    It holds a further timer of a path, and is a child of that path's own row.
//   set      Its timer is to fire. A set row is always filed and linked.
//   filed    It is in the buckets, under a time that is no later than its deadline.
//   linked   It is in its parent's list of children, so that cancelling a prefix reaches it.
//   bound    It is an own row, and it and its operator know each other. A bound row is always linked.

import { MAX_SEGMENTS } from "../../../assembly/shared.js";
import { outOfMemory, tryAllocate } from "../../common/allocation.js";
import { checkNumber, wrongNumber } from "../../common/checks.js";
import { copyPath, readPath, type Path } from "../../common/path.js";
import type { Encoded } from "../../store/store.js";
import type { Settings } from "../options.js";
import type { ActivationSource, Sink } from "../sources.js";
import type { Stores } from "../stores.js";
import { deliver } from "./delivery.js";
import { COPY_PATH, TIMER_ROW, type QueueOperator } from "./operators.js";
import { TimerKind, callOf } from "./rows.js";
import { TimerTable } from "./table.js";
import { Row } from "./trie.js";

/** The path of the timer that is being set. Reusing one array spares an allocation a call. */
const input = /* @__PURE__ */ new Uint32Array(MAX_SEGMENTS);

/** What the timers need of their queue. */
export interface TimerOwner {
  readonly stores: Stores;
  activate(call: string, path: Encoded): void;
  /** Tells those who wait in `park()` or `idle()` that a timer or the time has changed. */
  timersChanged(): void;
}

export class Timers implements ActivationSource {
  /** Made for the first timer. */
  #table: TimerTable | undefined;
  #isParked = false;
  /**
   * Whether `pollArrivals` has reported a due timer since the last step. If so, `idle()` may be
   * waiting for a step to deliver that timer, and must be told if the timer is cancelled or put off
   * instead.
   */
  #hasReportedDue = false;
  /** The latest reading that was a finite number. A bad one is ignored, so pending paths still get out. */
  #time = -Infinity;
  readonly #now: () => number;
  readonly #owner: TimerOwner;
  readonly #maxTimers: number;

  constructor(owner: TimerOwner, { now, maxTimers }: Settings) {
    this.#now = now;
    this.#owner = owner;
    this.#maxTimers = maxTimers;
  }

  get size(): number {
    return this.#table?.size ?? 0;
  }

  /** Returns `Infinity` if there is no timer. */
  findNextDeadline(): number {
    return this.#table === undefined ? Infinity : this.#table.findNextDeadline();
  }

  /** The time from the latest clock reading to `deadline`: 0 or less if that has come. */
  msUntil(deadline: number): number {
    return deadline - this.#time;
  }

  /** Checks its arguments. A delay of 0 or less activates `caller` if given, and otherwise `path`. */
  set(path: Path, kind: TimerKind, ms: number, caller?: { activate(): void }): void {
    if (!isDelay(ms)) return this.#setNowOrNever(path, kind, ms, caller);
    const deadline = this.#deadlineAfter(kind, ms);
    try {
      if (deadline === Infinity) return this.#setNowOrNever(path, kind, deadline);
      const length = readPath(callOf(kind), path, input);
      const table = this.#tableFor(kind, input, length);
      if (table !== undefined)
        table.set(table.findOrAddPathRow(input, length, kind), kind, deadline);
    } finally {
      // Even a call that was refused has read the clock, which may show that another timer is due.
      this.#tellWaiters();
    }
  }

  setForOperator(operator: QueueOperator, kind: TimerKind, ms: number): void {
    if (!isDelay(ms)) return this.#setNowOrNever(operator[COPY_PATH](), kind, ms, operator);
    const deadline = this.#deadlineAfter(kind, ms);
    const table = this.#table;
    const row = operator[TIMER_ROW];
    try {
      if (deadline === Infinity) this.#setNowOrNever(operator[COPY_PATH](), kind, deadline);
      else if (row === Row.None || table === undefined) this.#bindAndSet(operator, kind, deadline);
      else table.set(row, kind, deadline);
    } finally {
      this.#tellWaiters();
    }
  }

  cancel(prefix: readonly number[]): void {
    this.#table?.cancel(prefix);
    this.#tellWaiters();
  }

  cancelForOperator(operator: QueueOperator): void {
    const table = this.#table;
    if (table === undefined) return;
    const row = operator[TIMER_ROW];
    if (row === Row.None) table.cancel(operator[COPY_PATH]());
    else table.cancelRow(row);
    this.#tellWaiters();
  }

  /** Reads the clock, if there is any timer. `pollArrivals` and `drain` go by this reading. */
  refresh(): void {
    const table = this.#table;
    if (table === undefined) return;
    table.sweepIfWasteful();
    if (table.size > 0) this.#readClock();
    if (!this.#hasReportedDue || this.#findDueRow() !== Row.None) return;
    // The timer that was reported is no longer due, perhaps because the clock has gone back.
    this.#hasReportedDue = false;
    this.#owner.timersChanged();
  }

  pollArrivals(): boolean {
    const isDue = this.#findDueRow() !== Row.None;
    if (isDue) this.#hasReportedDue = true;
    return isDue;
  }

  drain(sink: Sink): void {
    this.#hasReportedDue = false;
    const table = this.#table;
    if (table === undefined || table.refileUntilDue(this.#time) === Row.None) return;
    deliver(table, this.#time, sink);
  }

  setParked(parked: boolean): void {
    this.#isParked = parked;
  }

  dispose(): void {
    this.#table = undefined;
  }

  #findDueRow(): number {
    return this.#table === undefined ? Row.None : this.#table.checkStackAndRefile(this.#time);
  }

  /** `now` is the user's code, which may set timers or dispose operators. So read it before any state. */
  #readClock(): number {
    const now = this.#now;
    const time = now();
    if (Number.isFinite(time)) this.#time = time;
    return time;
  }

  /** Returns `Infinity`, which means never, if the sum is too large for a number. */
  #deadlineAfter(kind: TimerKind, ms: number): number {
    const time = this.#readClock();
    if (!Number.isFinite(time)) throw badReading(kind, time);
    return Math.ceil(time + ms);
  }

  #tellWaiters(): void {
    if (this.#isParked || this.#hasReportedDue) this.#owner.timersChanged();
  }

  /** Refuses a path that can never fit the queue. A disposed queue has no table. */
  #tableFor(kind: TimerKind, path: ArrayLike<number>, length: number): TimerTable | undefined {
    const { stores } = this.#owner;
    if (stores.disposed) return undefined;
    stores.checkFits(callOf(kind), path, length);
    this.#table ??= tryAllocate(() => new TimerTable(this.#maxTimers));
    if (this.#table === undefined) throw outOfMemory(callOf(kind));
    return this.#table;
  }

  #bindAndSet(operator: QueueOperator, kind: TimerKind, deadline: number): void {
    // The clock is the user's code, and may have disposed the operator.
    if (operator.disposed) return;
    const path = operator[COPY_PATH]();
    const table = this.#tableFor(kind, path, path.length);
    table?.set(table.bind(operator, path, kind), kind, deadline);
  }

  /** For an `ms` that sets no timer: 0 or less means now, `Infinity` never, and anything else is wrong. */
  #setNowOrNever(path: Path, kind: TimerKind, ms: number, caller?: { activate(): void }): void {
    const call = callOf(kind);
    checkNumber(call, "ms", ms);
    const copy = copyPath(call, path);
    if (ms <= 0 && caller !== undefined) caller.activate();
    else if (ms <= 0) this.#owner.activate(call, this.#owner.stores.pending.encode(copy));
    if (kind !== TimerKind.Debounce) return;
    this.#table?.dropDebounce(copy);
    this.#tellWaiters();
  }
}

function isDelay(ms: number): boolean {
  return typeof ms === "number" && ms > 0 && ms < Infinity;
}

function badReading(kind: TimerKind, time: unknown): Error {
  return wrongNumber(callOf(kind), "the result of now()", "a finite number", time);
}
