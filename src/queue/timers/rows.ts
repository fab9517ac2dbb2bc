// Which row holds which timer. A row's payload is one timer:
//
//   | deadline (two words) | its slot in the buckets | whether it is set, and its kind |
//
// A timer takes its path's own row if that row is not set and has no linked children, as is usual.
// Otherwise it takes an extra row, which is a child of the path's row, found by the timer's kind or
// by a hash of its deadline. If two hashes collide, the second timer's row becomes a child of the
// first's.

import { Row, RowSize, Trie } from "./trie.js";

/** A path may have one `Within`, one `Debounce`, and one `After` for each deadline. */
export const enum TimerKind {
  After = 1,
  Within = 2,
  Debounce = 3,
}

/** The public call that sets such a timer. */
export function callOf(kind: TimerKind): string {
  if (kind === TimerKind.After) return "activateAfter";
  return kind === TimerKind.Within ? "activateWithin" : "debounce";
}

/** What finds a timer's extra row among the children of its path's row. */
function tagOf(kind: TimerKind, deadline: number): number {
  return kind === TimerKind.After ? deadline ^ (deadline / 2 ** 32) : -kind;
}

const enum Payload {
  Slot = 2,
  State = 3,
}

const enum State {
  NeverUsed = 0,
  KindBits = 3,
  IsSet = 4,
}

export class TimerRows extends Trie {
  /** A row that is no longer set keeps its last deadline, and its kind. */
  deadlineOf(row: number): number {
    return this.doubles[row * RowSize.Doubles];
  }

  slotOf(row: number): number {
    return this.words[row * RowSize.Words + Payload.Slot];
  }

  isSet(row: number): boolean {
    return this.words[row * RowSize.Words + Payload.State] >= State.IsSet;
  }

  isSetAs(row: number, kind: TimerKind): boolean {
    return this.words[row * RowSize.Words + Payload.State] === (kind | State.IsSet);
  }

  isDueBy(row: number, time: number): boolean {
    return this.isSet(row) && this.deadlineOf(row) <= time;
  }

  set(row: number, kind: TimerKind, deadline: number): void {
    this.doubles[row * RowSize.Doubles] = deadline;
    this.words[row * RowSize.Words + Payload.State] = kind | State.IsSet;
  }

  putOff(row: number, deadline: number): void {
    this.doubles[row * RowSize.Doubles] = deadline;
  }

  unset(row: number): void {
    this.words[row * RowSize.Words + Payload.State] &= State.KindBits;
  }

  setSlot(row: number, slot: number): void {
    this.words[row * RowSize.Words + Payload.Slot] = slot;
  }

  /** The row that has, or last had, this timer of a path, or else `Row.None`. */
  findTimerRow(pathRow: number, kind: TimerKind, deadline: number): number {
    if (this.isSet(pathRow) && this.#isFor(pathRow, kind, deadline)) return pathRow;
    let row = pathRow;
    do row = this.findExtra(row, tagOf(kind, deadline));
    while (row !== Row.None && !this.#isFor(row, kind, deadline));
    return row;
  }

  /** The row that has this timer of a path, or is free for it. `Row.None` if memory has run out. */
  findOrAddTimerRow(pathRow: number, kind: TimerKind, deadline: number): number {
    // A free row with linked children will not do, since one of those may have this very timer.
    const takesOwnRow = this.isSet(pathRow)
      ? this.#isFor(pathRow, kind, deadline)
      : !this.hasLinkedChildren(pathRow);
    return takesOwnRow ? pathRow : this.#extraRowFor(pathRow, kind, deadline);
  }

  /** An extra row is never given to another timer, even once its own is gone. Only a sweep frees it. */
  #extraRowFor(row: number, kind: TimerKind, deadline: number): number {
    const tag = tagOf(kind, deadline);
    while ((row = this.findOrAddExtra(row, tag)) !== Row.None) {
      const isFree = this.words[row * RowSize.Words + Payload.State] === State.NeverUsed;
      if (isFree || this.#isFor(row, kind, deadline)) break;
    }
    return row;
  }

  /** Whether `row` has, or last had, the timer that a call with this kind and deadline means. */
  #isFor(row: number, kind: TimerKind, deadline: number): boolean {
    if ((this.words[row * RowSize.Words + Payload.State] & State.KindBits) !== kind) return false;
    return kind !== TimerKind.After || this.deadlineOf(row) === deadline;
  }
}
