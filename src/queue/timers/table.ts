// A queue's timers. Each lies in a row of the trie, which finds it by path, and has an entry in the
// buckets, which find it by deadline. A path's first timer takes its own row, and others an annex.
//
// Changes are lazy. Putting a timer off, or dropping it, writes one field and leaves its entry where
// it is; the row is looked at again when that entry comes first. Between calls:
//
//   1. An armed row has an entry, and `size` counts those rows. They, and all held rows, are linked.
//   2. A row's entry has a key that is no later than the row's deadline.
//
// So if the first entry's row is armed for just that key, no deadline is earlier. Each entry that is
// passed over on the way there was paid for by the change that made it stale.

import { CapacityError, outOfMemory } from "../../common/allocation.js";
import { Buckets, Slot } from "../../common/buckets.js";
import { TIMER_DUE, type Timed } from "../door.js";
import type { TimerIntake } from "../sources.js";
import { Holders } from "./holders.js";
import { AFTER, DEBOUNCE, callOf, type TimerKind } from "./kinds.js";
import { ARMED, ENTRY, KIND_BITS, NO_ROW, ROW_DOUBLES, ROW_WORDS, STATE } from "./row.js";
import { Trie } from "./trie.js";

/** This many rows and entries are kept however few timers there are: about 2 KiB. */
const KEPT = 64;

/**
 * A timer needs one row and one entry. A sweep is due at this many for each timer, which leaves the
 * rows fewer than twice the timers. With 4, churn is a tenth faster, and takes nearly twice the memory.
 */
const SWEEP_FACTOR = 2.9;

/**
 * Beyond the cache, a timer takes about 1 µs to find by its deadline, and a tenth of that to find and
 * sweep in the order of the rows. So once a table this large has delivered a 64th of its timers, it
 * counts the rest. If a quarter are due, that is a *flood*, and it takes them as they lie.
 */
const MANY_TIMERS = 2 ** 17;

export class TimerTable {
  #size = 0;
  readonly #trie = new Trie();
  readonly #buckets = new Buckets<number>();
  readonly #holders = new Holders();
  readonly #maxTimers: number;
  /** What the last sweep kept: timers, and rows that only lead to them. */
  #sweptSize = 0;
  #sweptStems = 0;
  #extentWhenTidied = 0;

  constructor(maxTimers: number) {
    this.#maxTimers = maxTimers;
  }

  get size(): number {
    return this.#size;
  }

  /** The rows and entries that take memory, stale ones included. */
  get extent(): number {
    return this.#trie.count + this.#buckets.slotsUsed;
  }

  /** `Infinity` with no timer. */
  get nextDeadline(): number {
    return this.#size > 0 && this.isDueBy(Infinity) ? this.#buckets.firstKey : Infinity;
  }

  /** Finds or adds the row of a path. It is good until the next call that changes a timer. */
  rowOf(path: ArrayLike<number>, length: number, kind: TimerKind): number {
    const row = this.#trie.findOrAdd(path, length);
    return row === NO_ROW ? this.#refuse(outOfMemory(callOf(kind))) : row;
  }

  /** As `rowOf`, for an operator that is to keep the row. */
  seat(holder: Timed, path: readonly number[], kind: TimerKind): number {
    const row = this.rowOf(path, path.length, kind);
    this.#trie.link(row);
    this.#holders.seat(holder, row);
    return row;
  }

  set(home: number, kind: TimerKind, deadline: number): void {
    const { words, doubles } = this.#trie;
    const isRepeat = kind !== AFTER && words[home * ROW_WORDS + STATE] === (kind | ARMED);
    if (!isRepeat || deadline < doubles[home * ROW_DOUBLES]) this.#setAnew(home, kind, deadline);
    else if (kind === DEBOUNCE) doubles[home * ROW_DOUBLES] = deadline;
  }

  dropDebounce(path: readonly number[]): void {
    const home = this.#trie.find(path, path.length);
    if (home === NO_ROW) return;
    const row = this.#rowFor(home, DEBOUNCE, 0);
    if (row !== NO_ROW) this.#disarm(row);
    this.tidy();
  }

  /** Also lets go of the holders at and under `prefix`, which may be disposed operators. */
  cancel(prefix: readonly number[]): void {
    const row = this.#trie.find(prefix, prefix.length);
    if (row === NO_ROW) return;
    this.#holders.unseat(row);
    this.cancelFrom(row);
  }

  cancelFrom(row: number): void {
    this.#disarm(row);
    if (this.#trie.hasLinkedChildren(row)) this.#cancelBelow(row);
    this.tidy();
  }

  /** Whether any deadline is at most `time`. If so, the first entry is then the earliest timer's. */
  isDueBy(time: number): boolean {
    const buckets = this.#buckets;
    while (buckets.bucketCount > 0 && buckets.firstKey <= time) {
      const row = buckets.first;
      const isArmed = row !== undefined && this.#isArmed(row);
      const deadline = isArmed ? this.#trie.doubles[row * ROW_DOUBLES] : Infinity;
      if (deadline === buckets.firstKey) return true;
      // Removing first frees the slot that a timer which was put off then takes.
      buckets.removeFirst();
      if (row === undefined) continue;
      this.#trie.words[row * ROW_WORDS + ENTRY] = isArmed ? buckets.add(deadline, row) : Slot.None;
    }
    return false;
  }

  /** Hands `intake` the timers that are due. If it refuses one, it has had the earliest. */
  deliver(time: number, intake: TimerIntake): void {
    const floodAt = this.#size < MANY_TIMERS ? -1 : this.#size - (this.#size >> 6);
    while (this.isDueBy(time)) {
      if (this.#size === floodAt && this.#isFlood(time, intake))
        return this.#deliverFlood(time, intake);
      const row = this.#buckets.first!;
      if (!this.#fire(row, intake)) return;
      this.#buckets.removeFirst();
      this.#trie.words[row * ROW_WORDS + ENTRY] = Slot.None;
    }
  }

  /**
   * Sweeps once there are half as many rows and entries again as the timers need, and twice the
   * stems. So a sweep costs no more than the changes that made it due. Two whole paths are spared too.
   */
  tidy(): void {
    const { extent } = this;
    this.#extentWhenTidied = extent;
    const spare = extent - SWEEP_FACTOR * this.#size - KEPT;
    if (spare > 0 && spare > 2 * (this.#stems + this.#trie.depth)) this.#sweep();
  }

  /** Only a sweep counts the stems. Since the last, they are taken to have gone with the timers. */
  get #stems(): number {
    return this.#sweptStems * Math.min(this.#size / (this.#sweptSize || 1), 1);
  }

  #isArmed(row: number): boolean {
    return (this.#trie.words[row * ROW_WORDS + STATE] & ARMED) !== 0;
  }

  /** Whether `row` is, or last was, the timer that a call with this kind and deadline means. */
  #isFor(row: number, kind: TimerKind, deadline: number): boolean {
    if ((this.#trie.words[row * ROW_WORDS + STATE] & KIND_BITS) !== kind) return false;
    return kind !== AFTER || this.#trie.doubles[row * ROW_DOUBLES] === deadline;
  }

  /** The row that has this timer of the path at `home`, or else one that is free for it. */
  #rowFor(home: number, kind: TimerKind, deadline: number): number {
    const isHome = this.#isArmed(home)
      ? this.#isFor(home, kind, deadline)
      : !this.#trie.hasLinkedChildren(home);
    return isHome ? home : this.#annexFor(home, kind, deadline);
  }

  /** An annex stays one timer's. If another's has the key, the search goes on in that one's annex. */
  #annexFor(row: number, kind: TimerKind, deadline: number): number {
    const key = kind === AFTER ? deadline ^ (deadline / 2 ** 32) : -kind;
    do row = this.#trie.annexOf(row, key);
    while (
      row !== NO_ROW &&
      this.#trie.words[row * ROW_WORDS + STATE] !== 0 &&
      !this.#isFor(row, kind, deadline)
    );
    return row;
  }

  #setAnew(home: number, kind: TimerKind, deadline: number): void {
    const row = this.#rowFor(home, kind, deadline);
    if (row === NO_ROW) this.#refuse(outOfMemory(callOf(kind)));
    const { words, doubles } = this.#trie;
    const at = row * ROW_WORDS;
    const isNew = (words[at + STATE] & ARMED) === 0;
    const isEarlier = deadline < doubles[row * ROW_DOUBLES];
    if (!isNew && !isEarlier && kind !== DEBOUNCE) return;
    if (isNew && this.#size >= this.#maxTimers) this.#refuse(tooMany(kind, this.#size));
    if (isNew) this.#trie.link(row);
    const mustFile = isEarlier || words[at + ENTRY] === Slot.None;
    if (mustFile) this.#file(row, kind, deadline);
    // Only now that nothing can throw does the timer count as set.
    doubles[row * ROW_DOUBLES] = deadline;
    words[at + STATE] = kind | ARMED;
    if (isNew) this.#size++;
    // Timers that fired together and are being set again find their rows still there.
    if (mustFile && this.extent > this.#extentWhenTidied) this.tidy();
  }

  #isDue(row: number, time: number): boolean {
    return this.#isArmed(row) && this.#trie.doubles[row * ROW_DOUBLES] <= time;
  }

  /** Returns false if `intake` refuses. */
  #fire(row: number, intake: TimerIntake): boolean {
    const home = this.#trie.homeOf(row);
    const holder = this.#holders.of(home);
    const isIn =
      holder === undefined ? intake.admit(this.#trie.pathOf(home)) : holder[TIMER_DUE](intake);
    if (isIn) this.#disarm(row);
    return isIn;
  }

  #isFlood(time: number, intake: TimerIntake): boolean {
    let due = 0;
    for (let row = 0; row < this.#trie.count; row++) due += +this.#isDue(row, time);
    return 4 * due >= this.#size && intake.hasRoomFor(due, this.#trie.depth);
  }

  #deliverFlood(time: number, intake: TimerIntake): void {
    for (let row = 0; row < this.#trie.count; row++) {
      if (this.#isDue(row, time) && !this.#fire(row, intake)) break;
    }
    this.#sweep();
  }

  #refuse(error: Error): never {
    this.tidy();
    throw error;
  }

  #file(row: number, kind: TimerKind, deadline: number): void {
    if (!this.#buckets.reserve()) this.#refuse(outOfMemory(callOf(kind)));
    const words = this.#trie.words;
    const at = row * ROW_WORDS + ENTRY;
    const slot = this.#buckets.add(deadline, row);
    if (words[at] !== Slot.None) this.#buckets.erase(words[at]);
    words[at] = slot;
  }

  #disarm(row: number): void {
    if (!this.#isArmed(row)) return;
    this.#trie.words[row * ROW_WORDS + STATE] &= KIND_BITS;
    this.#size--;
  }

  #cancelBelow(top: number): void {
    this.#trie.unlinkBelow(top, (row) => {
      this.#disarm(row);
      this.#holders.unseat(row);
    });
  }

  /** Drops all that is stale, in time that follows what there was. */
  #sweep(): void {
    const { words, doubles } = this.#trie;
    const holders = this.#holders.takeAll();
    this.#buckets.clear(this.#size);
    this.#trie.retain(
      (row) => this.#isArmed(row),
      (from, to) => {
        const deadline = doubles[to * ROW_DOUBLES];
        words[to * ROW_WORDS + ENTRY] = this.#isArmed(to)
          ? this.#buckets.add(deadline, to)
          : Slot.None;
        const holder = from < holders.length ? holders[from] : undefined;
        if (holder !== undefined) this.#holders.seat(holder, to);
      },
    );
    this.#sweptSize = this.#size;
    this.#sweptStems = this.#trie.count - this.#size;
    this.#extentWhenTidied = this.extent;
  }
}

function tooMany(kind: TimerKind, count: number): Error {
  return new CapacityError(
    `${callOf(kind)}: the queue holds ${count} timers, which is its maxTimers`,
  );
}
