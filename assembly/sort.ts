// Radix sort of u64 keys, with no allocation. Digits are cut from the bits on which the keys
// differ, so shared prefixes and padding are free. Each round orders a range by its leading digits,
// and leaves the ties to insertion or to another round.

import { KEY_BYTES, SCRATCH, SCRATCH_BYTES, keyAddress, keysBetween } from "./layout";

/** Insertion may move each key this many places, which is about what the radix passes would cost. */
const MOVES_PER_KEY: usize = 8;

/** And this many on top, for their set-up. Together, enough for any order of up to 32 keys. */
const FREE_MOVES: usize = 256;

/** From this many keys, those of a sample lie further apart than insertion could move many. */
const MIN_SAMPLED_KEYS: u32 = 512;

/** Keys are shuffled if a sample of this many falls `MIN_DESCENTS` times. Random ones fall twice that. */
const SAMPLE_KEYS: u32 = 16;
const MIN_DESCENTS: u32 = 4;

/** Narrower digits need more passes, and wider ones scatter to more places than the cache holds. */
export const MAX_DIGIT_BITS: u32 = 11;

/** A round reads this many bits more than it takes to count the keys. With 3, ties cost more. */
const SPARE_BITS: u32 = 8;

/** The digit of an in-place split, whose swaps want all their buckets in cache. */
const SPLIT_BITS: u32 = 6;

/** Bytes in each digit's bucket. All zero between passes. */
const COUNTS: usize = memory.data(4 << MAX_DIGIT_BITS, 16);
const CURSORS: usize = memory.data(4 << MAX_DIGIT_BITS, 16);
const BUCKET_ENDS: usize = memory.data(4 << SPLIT_BITS, 16);

/**
 * Sorts by insertion, unless the keys prove far from sorted: then it gives up and returns false,
 * like pdqsort's partial insertion sort. A runtime activates its operators mostly in order.
 */
export function tryInsertion(start: usize, end: usize): bool {
  let budget = <isize>(FREE_MOVES * KEY_BYTES);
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
    budget += <isize>(MOVES_PER_KEY * KEY_BYTES + hole - next);
    if (budget < 0) return false;
  }
  return true;
}

/** Whether `tryInsertion` is all but sure to give up, which takes it some 700 moves to find. */
export function looksShuffled(start: usize, count: u32): bool {
  if (count < MIN_SAMPLED_KEYS) return false;
  let descents: u32 = 0;
  for (let sample: u32 = 1; sample < SAMPLE_KEYS; sample++) {
    const next = keyAddress(start, count / SAMPLE_KEYS);
    descents += u32(load<u64>(start) > load<u64>(next));
    start = next;
  }
  return descents >= MIN_DESCENTS;
}

/** Where `table` keeps the entry for the digit of `key`. */
function slot(table: usize, key: u64, shift: u64, mask: u32): usize {
  return table + <usize>(((<u32>(key >> shift)) & mask) << 2);
}

class Digits {
  @inline static tally(key: u64, shift: u64, mask: u32): void {
    const count = slot(COUNTS, key, shift, mask);
    store<usize>(count, load<usize>(count) + KEY_BYTES);
  }
}

function tallyAll(start: usize, end: usize, shift: u64, mask: u32): void {
  for (let next = start; next < end; next += KEY_BYTES) Digits.tally(load<u64>(next), shift, mask);
}

/** Turns the counts into cursors, each at the start of its bucket, laid out from `target`. */
function placeCursors(target: usize, mask: u32): void {
  for (let offset: usize = 0; offset <= (<usize>mask) << 2; offset += sizeof<usize>()) {
    store<usize>(CURSORS + offset, target);
    target += load<usize>(COUNTS + offset);
    store<usize>(COUNTS + offset, 0);
  }
}

/** Sorts by `bits`, lowest digit first. Each pass also counts for the next. */
function sortThroughScratch(start: usize, end: usize, bits: u64, digitBits: u32): void {
  const bytes = end - start;
  const fullMask: u32 = (1 << digitBits) - 1;
  let source = start;
  let target = SCRATCH;
  let nextShift = ctz(bits);
  let nextMask = (<u32>(bits >> nextShift)) & fullMask;
  tallyAll(start, end, nextShift, nextMask);
  while (nextMask) {
    const shift = nextShift;
    const mask = nextMask;
    bits ^= (<u64>mask) << shift;
    nextShift = ctz(bits);
    nextMask = (<u32>(bits >> nextShift)) & fullMask;
    placeCursors(target, mask);
    for (let next = source, last = source + bytes; next < last; next += KEY_BYTES) {
      const key = load<u64>(next);
      const cursor = slot(CURSORS, key, shift, mask);
      const place = load<usize>(cursor);
      store<u64>(place, key);
      store<usize>(cursor, place + KEY_BYTES);
      if (nextMask) Digits.tally(key, nextShift, nextMask);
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
function split(start: usize, end: usize, digit: u64): void {
  const shift = ctz(digit);
  const mask = <u32>(digit >> shift);
  const lastOffset = (<usize>mask) << 2;
  tallyAll(start, end, shift, mask);
  placeCursors(start, mask);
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

/** The bits on which the keys differ, by a look at one in every `stride`, from both ends at once. */
export function differingBits(start: usize, end: usize, stride: u32): u64 {
  const first = load<u64>(start);
  const step = <usize>stride * KEY_BYTES;
  let differing: u64 = 0;
  for (; start < end; start += step, end -= step) {
    differing |= (load<u64>(start) ^ first) | (load<u64>(end - KEY_BYTES) ^ first);
  }
  return differing;
}

/** What is left of `bits` below its leading digit. */
function afterDigit(bits: u64, digitBits: u32): u64 {
  return bits & ((u64.MAX_VALUE >> clz(bits)) >> digitBits);
}

/**
 * Sorts by the bits of `significant`, which are the leading ones. Call it when `tryInsertion` has
 * given up. A round takes at least 6 bits, so this recurses at most 11 deep.
 */
export function sortKeys(start: usize, end: usize, significant: u64): void {
  const differing = differingBits(start, end, 1) & significant;
  if (!differing) return;

  let rest = differing;
  if (end - start > SCRATCH_BYTES) {
    rest = afterDigit(rest, SPLIT_BITS);
    split(start, end, differing ^ rest);
  } else {
    // No more than two buckets a key, or the counts cost more than the pass.
    const countBits: u32 = 32 - clz(keysBetween(start, end));
    const digitBits = min(MAX_DIGIT_BITS, countBits);
    while (rest && <u32>popcnt(differing ^ rest) < countBits + SPARE_BITS) {
      rest = afterDigit(rest, digitBits);
    }
    sortThroughScratch(start, end, differing ^ rest, digitBits);
  }
  if (!rest || tryInsertion(start, end)) return;
  while (start < end) {
    const tieEnd = endOfRun(start, end, differing ^ rest);
    if (!tryInsertion(start, tieEnd)) sortKeys(start, tieEnd, significant);
    start = tieEnd;
  }
}
