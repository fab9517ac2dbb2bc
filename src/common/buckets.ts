// Items by integer key, the least first: timers by deadline, and operators by rank.
//
// Many items share a key, so the heap orders *buckets*, each a list of entries with one key. A ring
// remembers the latest bucket of each key, modulo its length, and an item that finds its bucket
// there is added in O(1). One that does not starts another, even if its key has one already. So the
// ring is only a cache: keys may be of any size and come in any order, and it grows with the items.
//
//   heap   | 5 | 7 | 21 |            keys, each with its bucket's first entry
//   ring   | . | 21 | . | 7 |        keys, each with its bucket's last entry

import { Heap } from "./heap.js";
import { grown } from "./typed-arrays.js";

/** No entry has this number. */
export const NO_ENTRY = 0;

const MIN_ENTRIES = 8;

/** Room that is kept however few entries there are, so that small buckets allocate nothing. */
const KEPT_ENTRIES = 64;

/** With fewer entries to a key than this, finding the bucket saves too little to pay for a ring. */
const ENTRIES_PER_RING_SLOT = 4;

export class Buckets<T> {
  /** By entry. One that is free or erased has no item. */
  #items: (T | undefined)[] = [undefined];
  /** By entry: the next of its bucket, or of the free ones. */
  #next = new Int32Array(MIN_ENTRIES);
  #free = NO_ENTRY;
  #extent = 0;
  readonly #heap = new Heap();
  #ringKeys = new Float64Array(MIN_ENTRIES / ENTRIES_PER_RING_SLOT).fill(NaN);
  #ringLast = new Int32Array(MIN_ENTRIES / ENTRIES_PER_RING_SLOT);

  get bucketCount(): number {
    return this.#heap.size;
  }

  /** The most entries that it has held at once, which is what its memory follows. */
  get extent(): number {
    return this.#extent;
  }

  /** Only while there is a bucket, as is all that concerns the first entry. */
  get firstKey(): number {
    return this.#heap.firstKey;
  }

  /** `undefined` if it was erased. */
  get first(): T | undefined {
    return this.#items[this.#heap.first];
  }

  /** Returns the number of the new entry. */
  add(key: number, item: T): number {
    const entry = this.#free === NO_ENTRY ? this.#newEntry() : this.#free;
    const next = this.#next;
    this.#free = next[entry];
    next[entry] = NO_ENTRY;
    this.#items[entry] = item;
    const slot = key & (this.#ringLast.length - 1);
    if (this.#ringKeys[slot] === key) next[this.#ringLast[slot]] = entry;
    else {
      this.#ringKeys[slot] = key;
      this.#heap.add(key, entry);
    }
    this.#ringLast[slot] = entry;
    return entry;
  }

  /** Drops an entry's item. The entry itself stays until it is first, or all are emptied. */
  erase(entry: number): void {
    this.#items[entry] = undefined;
  }

  removeFirst(): void {
    const heap = this.#heap;
    const entry = heap.first;
    const following = this.#next[entry];
    this.#items[entry] = undefined;
    this.#next[entry] = this.#free;
    this.#free = entry;
    if (following !== NO_ENTRY) return void (heap.first = following);
    const slot = heap.firstKey & (this.#ringLast.length - 1);
    if (this.#ringLast[slot] === entry) this.#ringKeys[slot] = NaN;
    heap.removeFirst();
  }

  /** In no order. */
  forEach(visit: (item: T) => void): void {
    for (let entry = 1; entry <= this.#extent; entry++) {
      const item = this.#items[entry];
      if (item !== undefined) visit(item);
    }
  }

  /** Returns buckets that are empty: these, unless they have far more room than `expected` need. */
  emptied(expected: number): Buckets<T> {
    if (this.#next.length > 4 * expected + KEPT_ENTRIES) return new Buckets();
    this.#items.fill(undefined);
    this.#next.fill(NO_ENTRY);
    this.#ringKeys.fill(NaN);
    this.#heap.clear();
    this.#free = NO_ENTRY;
    this.#extent = 0;
    return this;
  }

  #newEntry(): number {
    const entry = ++this.#extent;
    if (entry === this.#items.length) this.#items.push(undefined);
    if (entry === this.#next.length) {
      this.#next = grown(Int32Array, this.#next);
      this.#ringKeys = new Float64Array(2 * this.#ringKeys.length).fill(NaN);
      this.#ringLast = new Int32Array(this.#ringKeys.length);
    }
    return entry;
  }
}
