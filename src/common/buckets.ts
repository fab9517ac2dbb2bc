// A priority queue for items that often share a key: timers by deadline, and operators by rank.
//
// Each item takes a numbered *slot*. Slots with the same key are linked in a list, called a *bucket*,
// and a heap orders the buckets. A small cache remembers the latest bucket of each key, so an item
// that finds its bucket there is added in O(1). An item that misses the cache starts a new bucket,
// even if its key already has one. So keys may be any integers, and may come in any order.
//
//   heap    | 5 | 7 | 21 |          keys, each with the first slot of its bucket
//   cache   | . | 21 | . | 7 |      keys by their low bits, each with the last slot of its bucket

import { copyInto, tryAllocate } from "./allocation.js";
import { removeRoot, siftUp } from "./heap.js";

export const enum Slot {
  /** Slots are numbered from 1. */
  None = 0,
}

const MIN_SLOTS = 8;

/** `clear` keeps this much room however little is needed, so that small buckets never allocate. */
const KEPT_SLOTS = 64;

/** The cache has one key for this many slots. With fewer items to a key, it would save too little. */
const SLOTS_PER_CACHED_KEY = 4;

/** Enough for a deadline in each millisecond of a quarter of an hour. */
const MAX_CACHED_KEYS = 2 ** 20;

export class Buckets<T> {
  /** By slot. A slot that is free or erased has no item. */
  #items: (T | undefined)[] = [undefined];
  /** By slot: the next slot of its bucket, or the next free one. */
  #next = new Int32Array(MIN_SLOTS);
  #firstFree: number = Slot.None;
  #slotsUsed = 0;
  // The heap has room for a bucket in every slot, so an item that has a slot needs no more memory.
  #heapKeys = new Float64Array(MIN_SLOTS);
  #heapSlots = new Int32Array(MIN_SLOTS);
  #bucketCount = 0;
  #cachedKeys = new Float64Array(MIN_SLOTS / SLOTS_PER_CACHED_KEY).fill(NaN);
  #cachedSlots = new Int32Array(MIN_SLOTS / SLOTS_PER_CACHED_KEY);

  get bucketCount(): number {
    return this.#bucketCount;
  }

  /** The most slots that have been taken at once since `clear`. Memory follows this number. */
  get slotsUsed(): number {
    return this.#slotsUsed;
  }

  /** The least key. This, `first` and `removeFirst` need at least one bucket. */
  get firstKey(): number {
    return this.#heapKeys[0];
  }

  /** An item with the least key, or `undefined` if the first slot's item was erased. */
  get first(): T | undefined {
    return this.#items[this.#heapSlots[0]];
  }

  /** Makes sure that there is a slot for one more item. Returns false if memory has run out. */
  reserve(): boolean {
    const { length } = this.#next;
    const hasRoom = this.#firstFree !== Slot.None || this.#slotsUsed + 1 < length;
    return hasRoom || this.#resize(length + (length >> 1));
  }

  /** Returns the item's slot. There must be room, as after `reserve`, `removeFirst` or `clear`. */
  add(key: number, item: T): number {
    const next = this.#next;
    const free = this.#firstFree;
    const slot = free === Slot.None ? this.#slotsUsed + 1 : free;
    const cached = key & (this.#cachedSlots.length - 1);
    if (this.#cachedKeys[cached] === key) next[this.#cachedSlots[cached]] = slot;
    else {
      // This call comes before any change, so that a stack overflow leaves the buckets whole.
      siftUp(this.#heapKeys, this.#heapSlots, this.#bucketCount, key, slot);
      this.#bucketCount++;
      this.#cachedKeys[cached] = key;
    }
    this.#cachedSlots[cached] = slot;
    if (free === Slot.None) this.#slotsUsed = slot;
    else this.#firstFree = next[slot];
    next[slot] = Slot.None;
    this.#items[slot] = item;
    return slot;
  }

  /** Drops a slot's item. The slot stays in its bucket until `removeFirst` or `clear` frees it. */
  erase(slot: number): void {
    this.#items[slot] = undefined;
  }

  removeFirst(): void {
    const slot = this.#heapSlots[0];
    const following = this.#next[slot];
    this.#items[slot] = undefined;
    this.#next[slot] = this.#firstFree;
    this.#firstFree = slot;
    if (following !== Slot.None) return void (this.#heapSlots[0] = following);
    const cached = this.firstKey & (this.#cachedSlots.length - 1);
    if (this.#cachedSlots[cached] === slot) this.#cachedKeys[cached] = NaN;
    removeRoot(this.#heapKeys, this.#heapSlots, this.#bucketCount--);
  }

  /** Visits the items in no particular order. */
  forEach(visit: (item: T) => void): void {
    for (let slot = 1; slot <= this.#slotsUsed; slot++) {
      const item = this.#items[slot];
      if (item !== undefined) visit(item);
    }
  }

  /** Removes all items. If there is far more room than `expected` items need, it tries to shrink. */
  clear(expected: number): void {
    this.#firstFree = Slot.None;
    this.#slotsUsed = this.#bucketCount = 0;
    if (this.#next.length > 4 * expected + KEPT_SLOTS && this.#resize(2 * expected + MIN_SLOTS)) {
      this.#items = [undefined];
    } else {
      this.#items.fill(undefined);
      this.#cachedKeys.fill(NaN);
    }
  }

  /** Also empties the cache. Returns false, and changes nothing, if memory has run out. */
  #resize(slots: number): boolean {
    const powerOfTwo = 2 ** Math.ceil(Math.log2(slots / SLOTS_PER_CACHED_KEY));
    const cacheLength = Math.min(powerOfTwo, MAX_CACHED_KEYS);
    const parts = tryAllocate(() => ({
      next: copyInto(new Int32Array(slots), this.#next),
      heapKeys: copyInto(new Float64Array(slots), this.#heapKeys),
      heapSlots: copyInto(new Int32Array(slots), this.#heapSlots),
      cachedKeys: new Float64Array(cacheLength).fill(NaN),
      cachedSlots: new Int32Array(cacheLength),
    }));
    if (parts === undefined) return false;
    this.#next = parts.next;
    this.#heapKeys = parts.heapKeys;
    this.#heapSlots = parts.heapSlots;
    this.#cachedKeys = parts.cachedKeys;
    this.#cachedSlots = parts.cachedSlots;
    return true;
  }
}
