// Gives each path that has had a timer a *row*: eight words of one typed array, named by its number.
//
//   | payload (four words) | parent | segment | first child | next sibling |
//
// The row of [0, 2] has the row of [0] as its parent, and 2 as its segment. One hash table finds a row
// by its parent and segment, so no path is ever copied. The payload belongs to the subclass, and starts
// as zeros. It lies beside the other fields, so that finding a row and reading it cost one cache miss.
//
// timers.ts defines a row's states. An extra row has `~parent` as its parent, and in place of a segment
// a *tag* that the subclass chooses.
//
// A row always comes after its parent. Rows never leave one by one: `retain` drops many at once, and
// renumbers the rest. A walk over a subtree unlinks what it visits, so it costs no more than the timers
// set since the last walk.

import { copyInto, tryAllocate } from "../../common/allocation.js";

export const enum Row {
  /** The row of the empty path. */
  Root = 0,
  None = -1,
}

/** A row's size in each of the two views of its array. */
export const enum RowSize {
  Words = 8,
  Doubles = 4,
}

/** The payload is the words before the first of these. */
const enum Field {
  Parent = 4,
  Segment,
  FirstChild,
  Sibling,
}

const enum Link {
  /** Ends a list of children, and marks a free place in the hash table. The root is in neither. */
  End = 0,
  /** The sibling of a row that is not in its parent's list. */
  Unlinked = -1,
}

const MIN_ROWS = 4;

/** `retain` leaves this much room however few rows it keeps, so that a small trie allocates nothing. */
const KEPT_ROWS = 64;

/** One array of each length, which `pathOf` reuses. */
const paths: number[][] = [];

/** Spreads every bit of `value` over the low bits of the result. */
function scramble(value: number): number {
  const product = Math.imul(value ^ (value >>> 16), 0x9e3779b9);
  return product ^ (product >>> 15);
}

/**
 * Where `table` has the row with this parent and segment, or would have it. The segment's low bits are not
 * hashed, so segments that are near each other never collide, and share cache lines. Segments that do collide
 * probe by double hashing.
 */
function placeOf(table: Int32Array, rows: Int32Array, parent: number, segment: number): number {
  const mask = table.length - 1;
  const start = (segment + scramble(scramble(segment & ~mask) + parent)) | 0;
  let place = start & mask;
  for (let row; (row = table[place]) !== Link.End; place = (place + (scramble(start) | 1)) & mask) {
    if (
      rows[row * RowSize.Words + Field.Segment] === segment &&
      rows[row * RowSize.Words + Field.Parent] === parent
    )
      break;
  }
  return place;
}

export class Trie {
  /** The rows. Adding or dropping rows may replace this array. */
  protected words = new Int32Array(MIN_ROWS * RowSize.Words);
  /** The same memory as {@link words}. */
  protected doubles = new Float64Array(this.words.buffer);
  /** Row numbers, by open addressing. It has two places for each row that there is room for. */
  #table = new Int32Array(2 * MIN_ROWS);
  #count = 1;
  #greatestDepth = 0;

  get count(): number {
    return this.#count;
  }

  /** The length of the longest path that has ever had a row. */
  get greatestDepth(): number {
    return this.#greatestDepth;
  }

  find(path: ArrayLike<number>, length: number): number {
    let row: number = Row.Root;
    for (let i = 0; i < length; i++) {
      row = this.#table[placeOf(this.#table, this.words, row, path[i] | 0)];
      if (row === Link.End) return Row.None;
    }
    return row;
  }

  /** Returns `Row.None` if memory has run out, as `findOrAddExtra` does. */
  findOrAdd(path: ArrayLike<number>, length: number): number {
    if (length > this.#greatestDepth) this.#greatestDepth = length;
    let row: number = Row.Root;
    for (let i = 0; i < length && row !== Row.None; i++) row = this.#childOf(row, path[i] | 0) | 0;
    return row;
  }

  protected findExtra(row: number, tag: number): number {
    return this.#table[placeOf(this.#table, this.words, ~row, tag)] || Row.None;
  }

  protected findOrAddExtra(row: number, tag: number): number {
    return this.#childOf(~row, tag);
  }

  /** The row of the path that `row` stands for: itself, unless it is an extra row. */
  pathRowOf(row: number): number {
    for (let parent; (parent = this.words[row * RowSize.Words + Field.Parent]) < 0;) row = ~parent;
    return row;
  }

  /** The path of a row that is not an extra one. The next call may overwrite the array. */
  pathOf(row: number): readonly number[] {
    const rows = this.words;
    let length = 0;
    for (let each = row; each !== Row.Root; each = rows[each * RowSize.Words + Field.Parent])
      length++;
    while (paths.length <= length) paths.push(Array.from(paths, () => 0));
    const path = paths[length];
    for (; row !== Row.Root; row = rows[row * RowSize.Words + Field.Parent]) {
      path[--length] = rows[row * RowSize.Words + Field.Segment] >>> 0;
    }
    return path;
  }

  hasLinkedChildren(row: number): boolean {
    return this.words[row * RowSize.Words + Field.FirstChild] !== Link.End;
  }

  /** Links `row` and its ancestors, so that `unlinkBelow` reaches it from any of them. */
  link(row: number): void {
    const rows = this.words;
    while (rows[row * RowSize.Words + Field.Sibling] === Link.Unlinked) {
      const parent = this.#parentOf(row);
      rows[row * RowSize.Words + Field.Sibling] = rows[parent * RowSize.Words + Field.FirstChild];
      rows[parent * RowSize.Words + Field.FirstChild] = row;
      row = parent;
    }
  }

  /**
   * Visits and unlinks every linked row below `top`. A row is unlinked only after it and its children
   * have been visited, so a walk that a stack overflow cuts short leaves the rest within reach.
   */
  unlinkBelow(top: number, visit: (row: number) => void): void {
    const rows = this.words;
    for (let row = top; ;) {
      const child = rows[row * RowSize.Words + Field.FirstChild];
      if (child !== Link.End) row = child;
      else if (row === top) return;
      else {
        visit(row);
        const parent = this.#parentOf(row);
        rows[parent * RowSize.Words + Field.FirstChild] = rows[row * RowSize.Words + Field.Sibling];
        rows[row * RowSize.Words + Field.Sibling] = Link.Unlinked;
        row = parent;
      }
    }
  }

  /**
   * Keeps and links the rows that `isWanted`, and their ancestors. It calls `moved` for each kept
   * row in order, once the payload is in its new place. It needs no memory, but shrinks the arrays
   * if it can.
   */
  retain(isWanted: (row: number) => boolean, moved: (from: number, to: number) => void): void {
    const rows = this.words;
    const count = this.#count;
    // The hash table is rebuilt below, so until then it serves as scratch. First it marks the rows to
    // keep, and then it holds their new numbers.
    const numbers = this.#table.fill(0);
    for (let row = count - 1; row > Row.Root; row--) {
      if (numbers[row] !== 0 || isWanted(row)) numbers[row] = numbers[this.#parentOf(row)] = 1;
    }
    numbers[Row.Root] = Row.Root;
    rows[Field.FirstChild] = Link.End;
    moved(Row.Root, Row.Root);
    this.#count = 1;
    for (let row = 1; row < count; row++) {
      if (numbers[row] === 0) continue;
      const at = row * RowSize.Words;
      const parent = rows[at + Field.Parent];
      const to = this.#append(
        parent < 0 ? ~numbers[~parent] : numbers[parent],
        rows[at + Field.Segment],
      );
      for (let i = 0; i < Field.Parent; i++) rows[to * RowSize.Words + i] = rows[at + i];
      this.link((numbers[row] = to));
      moved(row, to);
    }
    rows.fill(0, this.#count * RowSize.Words, count * RowSize.Words);
    let capacity = this.#table.length / 2;
    while (capacity > 4 * this.#count + KEPT_ROWS) capacity >>= 1;
    const hasShrunk = capacity < this.#table.length / 2 && this.#resize(capacity);
    if (!hasShrunk) this.#index(this.#table.fill(Link.End));
  }

  #parentOf(row: number): number {
    const parent = this.words[row * RowSize.Words + Field.Parent];
    return parent < 0 ? ~parent : parent;
  }

  #childOf(parent: number, segment: number): number {
    const table = this.#table;
    const place = placeOf(table, this.words, parent, segment);
    if (table[place] !== Link.End) return table[place];
    if (2 * this.#count < table.length) return (table[place] = this.#append(parent, segment));
    return this.#resize(2 * this.#count) ? this.#childOf(parent, segment) : Row.None;
  }

  #append(parent: number, segment: number): number {
    const rows = this.words;
    const at = this.#count * RowSize.Words;
    rows[at + Field.Parent] = parent;
    rows[at + Field.Segment] = segment;
    rows[at + Field.FirstChild] = Link.End;
    rows[at + Field.Sibling] = Link.Unlinked;
    return this.#count++;
  }

  /** Makes room for `capacity` rows. Returns false, and changes nothing, if memory has run out. */
  #resize(capacity: number): boolean {
    const parts = tryAllocate(() => {
      const rows = copyInto(new Int32Array(capacity * RowSize.Words), this.words);
      return { rows, doubles: new Float64Array(rows.buffer), table: new Int32Array(2 * capacity) };
    });
    if (parts === undefined) return false;
    this.#index(parts.table);
    this.words = parts.rows;
    this.doubles = parts.doubles;
    this.#table = parts.table;
    return true;
  }

  /** Puts every row in an empty hash table. */
  #index(table: Int32Array): void {
    const rows = this.words;
    for (let row = 1; row < this.#count; row++) {
      const at = row * RowSize.Words;
      table[placeOf(table, rows, rows[at + Field.Parent], rows[at + Field.Segment])] = row;
    }
  }
}
