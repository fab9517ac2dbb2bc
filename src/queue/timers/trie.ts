// Gives each path that has had a timer a *row*, which is a small integer. A row is found by its
// parent's row and its key, through one hash table, so no path is ever copied.
//
//   table   | row | 0 | 0 | row | ...         open addressing, at most half full
//
// A row's payload is the caller's, and starts as zeros.
//
// A row comes after its parent. Rows never leave one by one: `retain` drops many, and renumbers the
// rest. The lists of children hold only rows that were linked since they were last unlinked, so a
// walk over a subtree costs no more than the timers that were set in it since the last such walk.

import { copyInto, tryAllocate } from "../../common/allocation.js";
import {
  END,
  FIRST_CHILD,
  KEY,
  NO_ROW,
  PARENT,
  PAYLOAD_WORDS,
  ROOT,
  ROW_WORDS,
  SIBLING,
  UNLINKED,
} from "./row.js";

const MIN_ROWS = 4;

/** Room that `retain` leaves however few rows it keeps, so that a small trie allocates nothing. */
const KEPT_ROWS = 64;

/** One array of each length, in which `pathOf` answers. */
const paths: number[][] = [];

/** Spreads every bit of `value` over the low bits of the result. */
function scramble(value: number): number {
  const product = Math.imul(value ^ (value >>> 16), 0x9e3779b9);
  return product ^ (product >>> 15);
}

/**
 * Where `table` has the row with this parent and key, or would have it. The key's low bits are not
 * hashed, so keys that are near each other never collide, and share cache lines. Keys that do collide
 * probe by double hashing.
 */
function placeOf(table: Int32Array, rows: Int32Array, parent: number, key: number): number {
  const mask = table.length - 1;
  const start = (key + scramble(scramble(key & ~mask) + parent)) | 0;
  let place = start & mask;
  for (let row; (row = table[place]) !== END; place = (place + (scramble(start) | 1)) & mask) {
    if (rows[row * ROW_WORDS + KEY] === key && rows[row * ROW_WORDS + PARENT] === parent) break;
  }
  return place;
}

export class Trie {
  #count = 1;
  #depth = 0;
  #rows = new Int32Array(MIN_ROWS * ROW_WORDS);
  #doubles = new Float64Array(this.#rows.buffer);
  #table = new Int32Array(2 * MIN_ROWS);

  get count(): number {
    return this.#count;
  }

  /** No path is longer. */
  get depth(): number {
    return this.#depth;
  }

  /** The rows, for their payloads. Adding or dropping rows may replace the array. */
  get words(): Int32Array {
    return this.#rows;
  }

  /** The same memory as {@link words}. */
  get doubles(): Float64Array {
    return this.#doubles;
  }

  find(path: ArrayLike<number>, length: number): number {
    let row = ROOT;
    for (let i = 0; i < length; i++) {
      row = this.#table[placeOf(this.#table, this.#rows, row, path[i] | 0)];
      if (row === END) return NO_ROW;
    }
    return row;
  }

  /** Returns `NO_ROW` if memory has run out, as `annexOf` does too. */
  findOrAdd(path: ArrayLike<number>, length: number): number {
    if (length > this.#depth) this.#depth = length;
    let row = ROOT;
    for (let i = 0; i < length && row !== NO_ROW; i++) row = this.#childOf(row, path[i] | 0) | 0;
    return row;
  }

  /** Finds or adds an *annex*: a child that stands for the same path as its parent. */
  annexOf(row: number, key: number): number {
    return this.#childOf(~row, key);
  }

  /** The row of the path that `row` stands for: itself, unless it is an annex. */
  homeOf(row: number): number {
    for (let parent; (parent = this.#rows[row * ROW_WORDS + PARENT]) < 0;) row = ~parent;
    return row;
  }

  /** The path of a row that is no annex. The next call may overwrite the array. */
  pathOf(row: number): readonly number[] {
    const rows = this.#rows;
    let length = 0;
    for (let each = row; each !== ROOT; each = rows[each * ROW_WORDS + PARENT]) length++;
    while (paths.length <= length) paths.push(Array.from(paths, () => 0));
    const path = paths[length];
    for (; row !== ROOT; row = rows[row * ROW_WORDS + PARENT]) {
      path[--length] = rows[row * ROW_WORDS + KEY] >>> 0;
    }
    return path;
  }

  hasLinkedChildren(row: number): boolean {
    return this.#rows[row * ROW_WORDS + FIRST_CHILD] !== END;
  }

  /** Has `unlinkBelow` reach `row` from each of its ancestors. */
  link(row: number): void {
    const rows = this.#rows;
    while (rows[row * ROW_WORDS + SIBLING] === UNLINKED) {
      const parent = this.#parentOf(row);
      rows[row * ROW_WORDS + SIBLING] = rows[parent * ROW_WORDS + FIRST_CHILD];
      rows[parent * ROW_WORDS + FIRST_CHILD] = row;
      row = parent;
    }
  }

  /** Unlinks and visits every linked row below `top`. */
  unlinkBelow(top: number, visit: (row: number) => void): void {
    const rows = this.#rows;
    for (let row = top; ;) {
      const child = rows[row * ROW_WORDS + FIRST_CHILD];
      if (child !== END) {
        rows[row * ROW_WORDS + FIRST_CHILD] = rows[child * ROW_WORDS + SIBLING];
        rows[child * ROW_WORDS + SIBLING] = UNLINKED;
        visit((row = child));
      } else if (row === top) return;
      else row = this.#parentOf(row);
    }
  }

  /**
   * Keeps the rows that `isWanted`, and their ancestors, all linked. It tells `moved` of each of those in
   * order, once its payload is in its new place.
   */
  retain(isWanted: (row: number) => boolean, moved: (from: number, to: number) => void): void {
    const rows = this.#rows;
    const count = this.#count;
    // The table is built afresh below. Until then it marks the rows to keep, then holds their numbers.
    const numbers = this.#table.fill(0);
    for (let row = count - 1; row > ROOT; row--) {
      if (numbers[row] !== 0 || isWanted(row)) numbers[row] = numbers[this.#parentOf(row)] = 1;
    }
    numbers[ROOT] = ROOT;
    rows[FIRST_CHILD] = END;
    moved(ROOT, ROOT);
    this.#count = 1;
    for (let row = 1; row < count; row++) {
      if (numbers[row] === 0) continue;
      const parent = rows[row * ROW_WORDS + PARENT];
      const key = rows[row * ROW_WORDS + KEY];
      const to = this.#append(parent < 0 ? ~numbers[~parent] : numbers[parent], key);
      for (let i = 0; i < PAYLOAD_WORDS; i++) rows[to * ROW_WORDS + i] = rows[row * ROW_WORDS + i];
      this.link((numbers[row] = to));
      moved(row, to);
    }
    rows.fill(0, this.#count * ROW_WORDS, count * ROW_WORDS);
    let capacity = this.#table.length / 2;
    while (capacity > 4 * this.#count + KEPT_ROWS) capacity >>= 1;
    const hasShrunk = capacity < this.#table.length / 2 && this.#resize(capacity);
    if (!hasShrunk) this.#index(this.#table.fill(END));
  }

  #parentOf(row: number): number {
    const parent = this.#rows[row * ROW_WORDS + PARENT];
    return parent < 0 ? ~parent : parent;
  }

  #childOf(parent: number, key: number): number {
    const table = this.#table;
    const place = placeOf(table, this.#rows, parent, key);
    if (table[place] !== END) return table[place];
    if (2 * this.#count < table.length) return (table[place] = this.#append(parent, key));
    return this.#resize(2 * this.#count) ? this.#childOf(parent, key) : NO_ROW;
  }

  #append(parent: number, key: number): number {
    const rows = this.#rows;
    const at = this.#count * ROW_WORDS;
    rows[at + PARENT] = parent;
    rows[at + KEY] = key;
    rows[at + FIRST_CHILD] = END;
    rows[at + SIBLING] = UNLINKED;
    return this.#count++;
  }

  /** Makes room for `capacity` rows. Returns false, and changes nothing, if memory has run out. */
  #resize(capacity: number): boolean {
    const parts = tryAllocate(() => {
      const rows = copyInto(new Int32Array(capacity * ROW_WORDS), this.#rows);
      return { rows, doubles: new Float64Array(rows.buffer), table: new Int32Array(2 * capacity) };
    });
    if (parts === undefined) return false;
    this.#index(parts.table);
    this.#rows = parts.rows;
    this.#doubles = parts.doubles;
    this.#table = parts.table;
    return true;
  }

  /** Puts every row in an empty hash table. */
  #index(table: Int32Array): void {
    const rows = this.#rows;
    for (let row = 1; row < this.#count; row++) {
      const at = row * ROW_WORDS;
      table[placeOf(table, rows, rows[at + PARENT], rows[at + KEY])] = row;
    }
  }
}
