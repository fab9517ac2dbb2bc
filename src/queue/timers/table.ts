// The rules by which timers are set, put off, cancelled and fired. timers.ts has a worked example.
//
// Changes are lazy. Putting a timer off, or cancelling it, writes one field of its row. The row stays
// filed under its old deadline, and is dealt with when it comes first in the buckets. Between calls:
//
//   1. Every row that is set is filed, under a time that is no later than its deadline.
//   2. Every row that is set, or is bound to an operator, is linked in the trie.
//
// So if the first row in the buckets is set for exactly that time, no timer has an earlier deadline.
// Any other first row is refiled or dropped, at a cost that the change which outdated it has paid
// for.

import { CapacityError, outOfMemory } from "../../common/allocation.js";
import { Buckets, Slot } from "../../common/buckets.js";
import { StackGuard } from "../../common/stack.js";
import type { Sink } from "../sources.js";
import { BoundOperators, TIMER_DUE, type QueueOperator } from "./operators.js";
import { TimerKind, TimerRows, callOf } from "./rows.js";
import { SweepPolicy } from "./sweep-policy.js";
import { Row } from "./trie.js";

/** Sweeping a table with a larger footprint than this is a long change. */
const SMALL_FOOTPRINT = 4096;

const sweepGuard = /* @__PURE__ */ new StackGuard();
const refileGuard = /* @__PURE__ */ new StackGuard();

export class TimerTable {
  #size = 0;
  readonly #rows = new TimerRows();
  /** Rows, by the deadlines that they had when they were filed. */
  readonly #buckets = new Buckets<number>();
  readonly #operators = new BoundOperators();
  readonly #sweepPolicy = new SweepPolicy();
  readonly #maxTimers: number;

  constructor(maxTimers: number) {
    this.#maxTimers = maxTimers;
  }

  /** The number of timers that are set. */
  get size(): number {
    return this.#size;
  }

  get rows(): Pick<TimerRows, "count" | "greatestDepth" | "isDueBy"> {
    return this.#rows;
  }

  /** The number of rows and bucket slots that take memory, whether or not a timer still needs them. */
  get footprint(): number {
    return this.#rows.count + this.#buckets.slotsUsed;
  }

  /** Refiles as `refileUntilDue` does. Returns `Infinity` if there is no timer. */
  findNextDeadline(): number {
    if (this.#size === 0) return Infinity;
    return this.#rows.deadlineOf(this.checkStackAndRefile(Infinity));
  }

  /** Finds or adds a path's row. Any change to a timer may bring on a sweep, which renumbers the rows. */
  findOrAddPathRow(path: ArrayLike<number>, length: number, kind: TimerKind): number {
    const row = this.#rows.findOrAdd(path, length);
    return row === Row.None ? this.#refuse(outOfMemory(callOf(kind))) : row;
  }

  /** As `findOrAddPathRow`, and binds `operator` to the row. */
  bind(operator: QueueOperator, path: readonly number[], kind: TimerKind): number {
    const row = this.findOrAddPathRow(path, path.length, kind);
    this.#rows.link(row);
    this.#operators.bind(operator, row);
    return row;
  }

  set(pathRow: number, kind: TimerKind, deadline: number): void {
    // Most calls repeat the timer in the path's own row, with a deadline that is no earlier. Then
    // `debounce` only rewrites the deadline, and `activateWithin` does nothing.
    const rows = this.#rows;
    const isRepeat = kind !== TimerKind.After && rows.isSetAs(pathRow, kind);
    if (!isRepeat || deadline < rows.deadlineOf(pathRow)) this.#setSlowly(pathRow, kind, deadline);
    else if (kind === TimerKind.Debounce) rows.putOff(pathRow, deadline);
  }

  dropDebounce(path: readonly number[]): void {
    const pathRow = this.#rows.find(path, path.length);
    if (pathRow === Row.None) return;
    const row = this.#rows.findTimerRow(pathRow, TimerKind.Debounce, 0);
    if (row !== Row.None) this.#unset(row);
    this.sweepIfWasteful();
  }

  /** Also unbinds the operators at and under `prefix`, which may have been disposed. */
  cancel(prefix: readonly number[]): void {
    const row = this.#rows.find(prefix, prefix.length);
    if (row === Row.None) return;
    this.#operators.unbind(row);
    this.cancelRow(row);
  }

  /** Cancels the timers of a path's row, and of all the rows below it. */
  cancelRow(row: number): void {
    this.#unset(row);
    if (this.#rows.hasLinkedChildren(row)) this.#cancelBelow(row);
    this.sweepIfWasteful();
  }

  /**
   * Refiles or drops outdated rows until the first is a timer that is due by `time`, and returns that
   * row. Returns `Row.None` if no timer is due.
   */
  refileUntilDue(time: number): number {
    const buckets = this.#buckets;
    const rows = this.#rows;
    while (this.#isAnyFiledBy(time)) {
      const row = buckets.first;
      if (this.#isFirstUpToDate()) return row!;
      const isSet = row !== undefined && rows.isSet(row);
      // This frees the slot that a timer which was put off then takes, so refiling needs no memory.
      buckets.removeFirst();
      if (row === undefined) continue;
      rows.setSlot(row, isSet ? buckets.add(rows.deadlineOf(row), row) : Slot.None);
    }
    return Row.None;
  }

  /** `refileUntilDue`, for any call but `advance()`. An overflow in mid-move would lose a timer. */
  checkStackAndRefile(time: number): number {
    if (this.#isAnyFiledBy(time) && !this.#isFirstUpToDate()) refileGuard.check(false);
    return this.refileUntilDue(time);
  }

  /** Hands a timer's path or operator to `sink`. If the sink refuses, the timer stays set. */
  fire(row: number, sink: Sink): boolean {
    const pathRow = this.#rows.pathRowOf(row);
    const operator = this.#operators.of(pathRow);
    const isAdmitted =
      operator === undefined ? sink.admit(this.#rows.pathOf(pathRow)) : operator[TIMER_DUE](sink);
    if (isAdmitted) this.#unset(row);
    return isAdmitted;
  }

  sweepIfWasteful(): void {
    const { footprint } = this;
    this.#sweepPolicy.noteLook(footprint);
    if (this.#sweepPolicy.isWasteful(footprint, this.#size, this.#rows.greatestDepth)) this.sweep();
  }

  /**
   * Drops the rows that no timer needs, and files the rest afresh. It works in place, and so needs no
   * memory. If the call stack is nearly spent, it leaves the work to a later sweep.
   */
  sweep(): void {
    if (!sweepGuard.allows(this.footprint > SMALL_FOOTPRINT)) return;
    const rows = this.#rows;
    const buckets = this.#buckets;
    const operators = this.#operators.unbindAll();
    buckets.clear(this.#size);
    rows.retain(
      (row) => rows.isSet(row),
      (from, to) => {
        rows.setSlot(to, rows.isSet(to) ? buckets.add(rows.deadlineOf(to), to) : Slot.None);
        const operator = from < operators.length ? operators[from] : undefined;
        if (operator !== undefined) this.#operators.bind(operator, to);
      },
    );
    this.#sweepPolicy.noteSweep(rows.count, this.#size);
  }

  #isAnyFiledBy(time: number): boolean {
    return this.#buckets.bucketCount > 0 && this.#buckets.firstKey <= time;
  }

  #isFirstUpToDate(): boolean {
    const { first, firstKey } = this.#buckets;
    return (
      first !== undefined && this.#rows.isSet(first) && this.#rows.deadlineOf(first) === firstKey
    );
  }

  /** The slow route, for a timer that is new, is brought forward, or is in an extra row. */
  #setSlowly(pathRow: number, kind: TimerKind, deadline: number): void {
    const rows = this.#rows;
    const row = rows.findOrAddTimerRow(pathRow, kind, deadline);
    if (row === Row.None) this.#refuse(outOfMemory(callOf(kind)));
    const isNew = !rows.isSet(row);
    const isEarlier = deadline < rows.deadlineOf(row);
    if (!isNew && !isEarlier && kind !== TimerKind.Debounce) return;
    if (isNew && this.#size >= this.#maxTimers) {
      const problem = `the queue holds ${this.#size} timers, which is its maxTimers`;
      this.#refuse(new CapacityError(`${callOf(kind)}: ${problem}`));
    }
    if (isNew) rows.link(row);
    // A row whose timer was cancelled may still be filed, and early enough to serve the new timer.
    const mustFile = isEarlier || rows.slotOf(row) === Slot.None;
    if (mustFile) this.#file(row, kind, deadline);
    // The timer counts as set only now that it is filed, so an error above has changed nothing.
    rows.set(row, kind, deadline);
    if (isNew) this.#size++;
    if (mustFile && this.#sweepPolicy.hasGrown(this.footprint)) this.sweepIfWasteful();
  }

  #file(row: number, kind: TimerKind, deadline: number): void {
    const buckets = this.#buckets;
    if (!buckets.reserve()) this.#refuse(outOfMemory(callOf(kind)));
    const oldSlot = this.#rows.slotOf(row);
    this.#rows.setSlot(row, buckets.add(deadline, row));
    if (oldSlot !== Slot.None) buckets.erase(oldSlot);
  }

  /** A call that is refused may have added rows, and many such calls must not pile them up. */
  #refuse(error: Error): never {
    this.sweepIfWasteful();
    throw error;
  }

  #unset(row: number): void {
    if (!this.#rows.isSet(row)) return;
    this.#rows.unset(row);
    this.#size--;
  }

  #cancelBelow(top: number): void {
    this.#rows.unlinkBelow(top, (row) => {
      this.#unset(row);
      this.#operators.unbind(row);
    });
  }
}
