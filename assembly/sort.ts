// Radix sort of u64 keys, with no allocation. A range that fits the scratch is sorted from its
// least significant digit; a longer one is first split in place on its most significant.
// Digits are cut from the bits on which the keys differ, so shared prefixes and padding are free.

import { KEY_BYTES, SCRATCH, SCRATCH_BYTES, keysBetween } from "./layout";

/** Up to here, insertion beats setting up the counts for several digits. */
export const INSERTION_MAX_KEYS: u32 = 32;

/** Wider digits save passes, until the buckets' write positions outgrow the first-level cache. */
const MAX_DIGIT_BITS: u32 = 11;

/** An in-place split follows one chain of swaps, so it wants all its buckets in cache. */
const SPLIT_BITS: u32 = 6;

const CURSORS: usize = memory.data(4 << MAX_DIGIT_BITS, 16);
const BUCKET_ENDS: usize = memory.data(4 << SPLIT_BITS, 16);

/** Where `table` keeps the entry for the digit of `key`. */
function slot(table: usize, key: u64, shift: u64, mask: u32): usize {
  return table + <usize>(((<u32>(key >> shift)) & mask) << 2);
}

export function insertionSort(start: usize, end: usize): void {
  for (let next = start + KEY_BYTES; next < end; next += KEY_BYTES) {
    const key = load<u64>(next);
    let hole = next;
    do {
      const before = load<u64>(hole - KEY_BYTES);
      if (before <= key) break;
      store<u64>(hole, before);
      hole -= KEY_BYTES;
    } while (hole > start);
    store<u64>(hole, key);
  }
}

/** Points each digit's cursor at the start of its bucket, laid out from `target`. */
function placeCursors(start: usize, end: usize, target: usize, shift: u64, mask: u32): void {
  const tableBytes = (<usize>(mask + 1)) << 2;
  memory.fill(CURSORS, 0, tableBytes);
  for (let next = start; next < end; next += KEY_BYTES) {
    const cursor = slot(CURSORS, load<u64>(next), shift, mask);
    store<usize>(cursor, load<usize>(cursor) + KEY_BYTES);
  }
  for (let cursor = CURSORS; cursor < CURSORS + tableBytes; cursor += sizeof<usize>()) {
    const bucketBytes = load<usize>(cursor);
    store<usize>(cursor, target);
    target += bucketBytes;
  }
}

function sortThroughScratch(start: usize, end: usize, differing: u64): void {
  const bytes = end - start;
  // No more buckets than keys, or the counts cost more than the pass.
  const digitBits = min(MAX_DIGIT_BITS, 32 - clz(keysBetween(start, end)));
  let source = start;
  let target = SCRATCH;
  while (differing) {
    const shift = ctz(differing);
    const mask = (<u32>(differing >> shift)) & ((1 << digitBits) - 1);
    differing ^= (<u64>mask) << shift;
    placeCursors(source, source + bytes, target, shift, mask);
    for (let next = source, last = source + bytes; next < last; next += KEY_BYTES) {
      const key = load<u64>(next);
      const cursor = slot(CURSORS, key, shift, mask);
      const place = load<usize>(cursor);
      store<u64>(place, key);
      store<usize>(cursor, place + KEY_BYTES);
    }
    const sorted = target;
    target = source;
    source = sorted;
  }
  if (source != start) memory.copy(start, source, bytes);
}

/**
 * Groups keys by one digit, in place. This is American flag sort (McIlroy, Bostic and McIlroy) in
 * the order of Skarupke's ska_sort: each sweep sends keys home without following the displaced
 * one, so the loads overlap.
 */
function split(start: usize, end: usize, shift: u64, mask: u32): void {
  const lastOffset = (<usize>mask) << 2;
  placeCursors(start, end, start, shift, mask);
  memory.copy(BUCKET_ENDS, CURSORS + sizeof<usize>(), lastOffset);
  store<usize>(BUCKET_ENDS + lastOffset, end);
  for (let unplaced = end - start; unplaced;) {
    for (let offset: usize = 0; offset <= lastOffset; offset += sizeof<usize>()) {
      const last = load<usize>(BUCKET_ENDS + offset);
      let next = load<usize>(CURSORS + offset);
      for (unplaced -= last - next; next < last; next += KEY_BYTES) {
        const key = load<u64>(next);
        const cursor = slot(CURSORS, key, shift, mask);
        const place = load<usize>(cursor);
        store<u64>(next, load<u64>(place));
        store<u64>(place, key);
        store<usize>(cursor, place + KEY_BYTES);
      }
    }
  }
}

/** The end of the run from `start` whose keys agree on the bits of `mask`. */
export function endOfRun(start: usize, end: usize, mask: u64): usize {
  const first = load<u64>(start);
  do start += KEY_BYTES;
  while (start < end && !((load<u64>(start) ^ first) & mask));
  return start;
}

/** Sorts by the bits of `significant`, which are the leading ones. Recurses at most 11 deep. */
export function sortKeys(start: usize, end: usize, significant: u64): void {
  if (keysBetween(start, end) <= INSERTION_MAX_KEYS) return insertionSort(start, end);

  let differing: u64 = 0;
  let descents: u32 = 0;
  let previous = load<u64>(start);
  for (let next = start + KEY_BYTES; next < end; next += KEY_BYTES) {
    const key = load<u64>(next);
    differing |= key ^ previous;
    descents |= u32(key < previous);
    previous = key;
  }
  differing &= significant;
  if (!descents || !differing) return;
  const count = keysBetween(start, end);
  if (count <= 64 && 64 - clz(differing) - ctz(differing) > 24) return insertionSort(start, end);
  const fits = end - start <= SCRATCH_BYTES;
  if (fits && significant == u64.MAX_VALUE) return sortThroughScratch(start, end, differing);

  const shift = <u64>max<i64>(0, 64 - SPLIT_BITS - <i64>clz(differing));
  if (fits) sortThroughScratch(start, end, (differing >> shift) << shift);
  else split(start, end, shift, (1 << SPLIT_BITS) - 1);
  while (start < end) {
    const bucketEnd = endOfRun(start, end, u64.MAX_VALUE << shift);
    sortKeys(start, bucketEnd, significant);
    start = bucketEnd;
  }
}
