// A queue's timers. Each lies in a row of the trie, which finds it by path, and has an entry in the
// buckets, which find it by deadline. A path's first timer takes its own row, and others an annex.
//
//   row   | deadline (two words) | entry | ARMED, kind |
//
// Changes are lazy. Putting a timer off, or dropping it, writes one field and leaves its entry where
// it is; the row is looked at again when that entry comes first. Between calls:
//
//   1. An armed row is linked, and has an entry. `size` counts those rows.
//   2. A row's entry has a key that is no later than the row's deadline.
//
// So if the first entry's row is armed for just that key, no deadline is earlier. Each entry that is
// passed over on the way there was paid for by the change that made it stale.

import { Buckets, NO_ENTRY } from "../../common/buckets.js";
import { CapacityError } from "../capacity-error.js";
import type { Intake } from "../door.js";
import { AFTER, DEBOUNCE, callOf, type TimerKind } from "./kinds.js";
import { NO_ROW, Trie } from "./trie.js";

/** A handle that keeps its path's row, and so need not look it up. */
export interface RowHolder {
  readonly path: readonly number[];
  /** The table's to write. {@link NO_ROW} until the table gives it one, and if it takes that away. */
  row: number;
  /** A timer has put the path in the queue. */
  delivered(): void;
}

const ENTRY = 2;
const STATE = 3;
const ROW_WORDS = 4;

const KIND_BITS = 3;
const ARMED = 4;

/** This many rows and entries are kept however few timers there are: about 2 KiB. */
const KEPT = 64;

export class TimerTable {
  #size = 0;
  #words = new Int32Array(0);
  /** The same rows, for their deadlines. */
  #doubles = new Float64Array(0);
  readonly #trie = new Trie();
  #buckets = new Buckets<number>();
  /** By row, as far as the last that has one. */
  #holders: (RowHolder | undefined)[] = [];
  readonly #maxTimers: number;
  /** What the last sweep kept: timers, and rows that only lead to them. */
  #sweptSize = 0;
  #sweptStems = 0;
  #extentWhenTidied = 0;

  constructor(maxTimers: number) {
    this.#maxTimers = maxTimers;
    this.#fitTrie();
  }

  get size(): number {
    return this.#size;
  }

  /** The rows and entries that take memory, stale ones included. */
  get extent(): number {
    return this.#trie.count + this.#buckets.extent;
  }

  /** `Infinity` with no timer. */
  get nextDeadline(): number {
    return this.#size > 0 && this.isDueBy(Infinity) ? this.#buckets.firstKey : Infinity;
  }

  /** Finds or adds the row of a path. It is good until the next call that changes a timer. */
  rowOf(path: ArrayLike<number>, length: number): number {
    const row = this.#trie.findOrAdd(path, length);
    this.#fitTrie();
    return row;
  }

  /** Gives `holder` its path's row, which any other holder of that path loses. */
  seat(holder: RowHolder): void {
    const row = this.rowOf(holder.path, holder.path.length);
    this.#unseat(row);
    while (this.#holders.length <= row) this.#holders.push(undefined);
    this.#holders[row] = holder;
    holder.row = row;
  }

  unseatAll(): void {
    for (let row = 0; row < this.#holders.length; row++) this.#unseat(row);
  }

  set(home: number, kind: TimerKind, deadline: number): void {
    const row = this.#rowFor(home, kind, deadline);
    if (!this.#isArmed(row)) this.#arm(row, kind, deadline);
    else if (kind === DEBOUNCE || deadline < this.#doubles[2 * row]) this.#move(row, deadline);
  }

  dropDebounce(path: readonly number[]): void {
    const home = this.#trie.find(path, path.length);
    if (home === NO_ROW) return;
    this.#disarm(this.#rowFor(home, DEBOUNCE, 0));
    this.tidy();
  }

  /** Also lets go of the holders at and under `prefix`, which may be disposed operators. */
  cancel(prefix: readonly number[]): void {
    const row = this.#trie.find(prefix, prefix.length);
    if (row === NO_ROW) return;
    this.#unseat(row);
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
      if (row !== undefined) {
        const isArmed = this.#isArmed(row);
        const deadline = this.#doubles[2 * row];
        if (isArmed && deadline === buckets.firstKey) return true;
        this.#words[row * ROW_WORDS + ENTRY] = isArmed ? buckets.add(deadline, row) : NO_ENTRY;
      }
      buckets.removeFirst();
    }
    return false;
  }

  /** Hands `intake` the paths of the timers that are due, the earliest first, until it refuses. */
  deliver(time: number, intake: Intake): void {
    while (this.isDueBy(time)) {
      const row = this.#buckets.first!;
      const home = this.#trie.homeOf(row);
      const holder = this.#holderOf(home);
      if (!intake.admit(holder === undefined ? this.#trie.pathOf(home) : holder.path)) return;
      holder?.delivered();
      this.#buckets.removeFirst();
      this.#words[row * ROW_WORDS + ENTRY] = NO_ENTRY;
      this.#disarm(row);
    }
  }

  /** Sweeps if stale rows and entries outnumber those that the timers need. */
  tidy(): void {
    const spare = this.extent - 4 * this.#size - KEPT;
    // Only a sweep counts the stems. Since the last, they are taken to have gone with the timers.
    if (
      spare > 0 &&
      spare > 2 * this.#sweptStems * Math.min(this.#size / (this.#sweptSize || 1), 1)
    )
      this.#sweep();
    this.#extentWhenTidied = this.extent;
  }

  #isArmed(row: number): boolean {
    return (this.#words[row * ROW_WORDS + STATE] & ARMED) !== 0;
  }

  /** Whether `row` is, or last was, the timer that a call with this kind and deadline means. */
  #isFor(row: number, kind: TimerKind, deadline: number): boolean {
    if ((this.#words[row * ROW_WORDS + STATE] & KIND_BITS) !== kind) return false;
    return kind !== AFTER || this.#doubles[2 * row] === deadline;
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
    do {
      row = this.#trie.annexOf(row, key);
      this.#fitTrie();
    } while (this.#words[row * ROW_WORDS + STATE] !== 0 && !this.#isFor(row, kind, deadline));
    return row;
  }

  #arm(row: number, kind: TimerKind, deadline: number): void {
    if (this.#size >= this.#maxTimers) this.#refuse(kind);
    this.#size++;
    this.#words[row * ROW_WORDS + STATE] = kind | ARMED;
    this.#trie.link(row);
    this.#move(row, deadline);
  }

  #refuse(kind: TimerKind): never {
    this.tidy();
    throw new CapacityError(
      `${callOf(kind)}: the queue holds ${this.#size} timers, which is its maxTimers`,
    );
  }

  #move(row: number, deadline: number): void {
    const isLater = deadline >= this.#doubles[2 * row];
    this.#doubles[2 * row] = deadline;
    if (!isLater || this.#words[row * ROW_WORDS + ENTRY] === NO_ENTRY) this.#enter(row);
  }

  #enter(row: number): void {
    const words = this.#words;
    const at = row * ROW_WORDS + ENTRY;
    if (words[at] !== NO_ENTRY) this.#buckets.erase(words[at]);
    words[at] = this.#buckets.add(this.#doubles[2 * row], row);
    // Timers that fired together and are being set again find their rows still there.
    if (this.extent > this.#extentWhenTidied) this.tidy();
  }

  #disarm(row: number): void {
    if (!this.#isArmed(row)) return;
    this.#words[row * ROW_WORDS + STATE] &= KIND_BITS;
    this.#size--;
  }

  #cancelBelow(top: number): void {
    this.#trie.unlinkBelow(top, (row) => {
      this.#disarm(row);
      this.#unseat(row);
    });
  }

  #holderOf(row: number): RowHolder | undefined {
    return row < this.#holders.length ? this.#holders[row] : undefined;
  }

  #unseat(row: number): void {
    const holder = this.#holderOf(row);
    if (holder === undefined) return;
    holder.row = NO_ROW;
    this.#holders[row] = undefined;
  }

  /** Keeps as many rows here as the trie has room for. */
  #fitTrie(): void {
    const length = this.#trie.capacity * ROW_WORDS;
    if (length === this.#words.length) return;
    const old = this.#words;
    this.#words = new Int32Array(length);
    this.#doubles = new Float64Array(this.#words.buffer);
    this.#words.set(old.length > length ? old.subarray(0, length) : old);
  }

  /** Drops all that is stale, in time that follows what there was. */
  #sweep(): void {
    const words = this.#words;
    const doubles = this.#doubles;
    const holders = this.#holders;
    const rowCount = this.#trie.count;
    let holderCount = 0;
    this.#buckets = this.#buckets.emptied(this.#size);
    this.#trie.retain(
      (row) => this.#isArmed(row),
      (from, to) => {
        const holder = this.#holderOf(from);
        this.#unseat(from);
        if (to === NO_ROW) return;
        doubles[2 * to] = doubles[2 * from];
        words[to * ROW_WORDS + STATE] = words[from * ROW_WORDS + STATE];
        const entry = this.#isArmed(to) ? this.#buckets.add(doubles[2 * to], to) : NO_ENTRY;
        words[to * ROW_WORDS + ENTRY] = entry;
        if (holder === undefined) return;
        holders[(holder.row = to)] = holder;
        holderCount = to + 1;
      },
    );
    words.fill(0, this.#trie.count * ROW_WORDS, rowCount * ROW_WORDS);
    this.#holders = holders.slice(0, holderCount);
    this.#fitTrie();
    this.#sweptSize = this.#size;
    this.#sweptStems = this.#trie.count - this.#size;
  }
}
