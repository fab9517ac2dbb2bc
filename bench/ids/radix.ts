// The `radix` peer is the queue's own rule, written by hand for the ids of one table: a typed array
// that is radix-sorted and deduplicated when it fills. It checks nothing.

import type { IdSet, Ids } from "./sets.ts";

/** Below this many ids, the built-in sort costs less than clearing and summing the counts. */
const MIN_RADIX_LENGTH = 256;

/** An id has three digits, of 11, 11 and 10 bits. Each has a table of 2,048 counts. */
const counts = new Uint32Array(3 * 2048);
let scratch = new Uint32Array(0);

/** Moves the first `length` ids of `from` into `to`, in order of their digit at `place`. */
function distribute(from: Uint32Array, to: Uint32Array, length: number, place: number): void {
  const table = 2048 * place;
  const shift = 11 * place;
  for (let at = table, start = 0; at < table + 2048; at++) {
    const count = counts[at];
    counts[at] = start;
    start += count;
  }
  for (let i = 0; i < length; i++) {
    const id = from[i];
    to[counts[table + ((id >>> shift) & 2047)]++] = id;
  }
}

/** Sorts the first `length` of `ids`, and returns the array that then holds them. */
function sorted(ids: Uint32Array, length: number): Uint32Array {
  if (length < MIN_RADIX_LENGTH) return ids.subarray(0, length).sort();
  if (scratch.length < length) scratch = new Uint32Array(ids.length);
  counts.fill(0);
  for (let i = 0; i < length; i++) {
    const id = ids[i];
    counts[id & 2047]++;
    counts[2048 + ((id >>> 11) & 2047)]++;
    counts[4096 + (id >>> 22)]++;
  }
  distribute(ids, scratch, length, 0);
  distribute(scratch, ids, length, 1);
  distribute(ids, scratch, length, 2);
  return scratch;
}

export class RadixList implements IdSet {
  ids = new Uint32Array(4096);
  length = 0;

  add(id: number): void {
    if (this.length === this.ids.length) this.makeRoom(1);
    this.ids[this.length++] = id;
  }

  addAll(ids: Ids): void {
    if (this.length + ids.length > this.ids.length) this.makeRoom(ids.length);
    this.ids.set(ids, this.length);
    this.length += ids.length;
  }

  take(): Uint32Array {
    this.compact();
    const { ids, length } = this;
    this.length = 0;
    return ids.slice(0, length);
  }

  makeRoom(count: number): void {
    this.compact();
    const capacity = 2 * (this.length + count);
    if (capacity <= this.ids.length) return;
    const larger = new Uint32Array(capacity);
    larger.set(this.ids.subarray(0, this.length));
    this.ids = larger;
  }

  compact(): void {
    const { ids, length } = this;
    if (length < 2) return;
    const source = sorted(ids, length);
    let previous = (ids[0] = source[0]);
    let kept = 1;
    for (let i = 1; i < length; i++) {
      const id = source[i];
      if (id !== previous) ids[kept++] = previous = id;
    }
    this.length = kept;
  }
}
