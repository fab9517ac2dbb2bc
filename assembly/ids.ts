// Sorts the 32-bit ids that follow one prefix. It is a second sort beside that of sort.ts because ids
// are half the size of keys, and two passes with one count do for any number of them.
//
//   in order     they stay as they are
//   dense        a bitmap
//   any others   two radix passes over their leading bits, unless they are very few. Ids that agree
//                on those bits are *ties*, which a last pass puts in order.
//
// The cut-offs were measured on Node 26, with the loads of the `ids` benchmark.

import { Bitmap, PLACES_PER_READ } from "./bitmap";
import { SCRATCH, SCRATCH_BYTES, WORD_BYTES } from "./layout";

/** With more places than this for each id, the radix passes are quicker than a bitmap. */
export const MAX_PLACES_PER_ID: u32 = 32;

/** Up to this many ids, or ties, are quicker to sort by insertion. */
const FEW_IDS: u32 = 16;
const FEW_BYTES: usize = <usize>FEW_IDS * WORD_BYTES;

/**
 * A digit has about one bucket for each id, within these limits. With narrower digits, too many random
 * ids tie. Wider ones scatter to more places than the cache holds.
 */
const MIN_DIGIT_BITS: u32 = 6;
const MAX_DIGIT_BITS: u32 = 11;

/** For each of the two digits, the bytes in each of its buckets; and then, where each bucket starts. */
const LOW_TABLE: usize = memory.data(4 << MAX_DIGIT_BITS, 16);
const HIGH_TABLE: usize = memory.data(4 << MAX_DIGIT_BITS, 16);

/** The first id of [next, end) that is below the one before it, or `end`. */
export function endOfAscent(next: usize, end: usize): usize {
  for (let previous: u32 = 0; next < end; next += WORD_BYTES) {
    const id = load<u32>(next);
    if (id < previous) break;
    previous = id;
  }
  return next;
}

/** The bits on which the ids of [next, end) differ. It reads them two at a time. */
export function differingIdBits(next: usize, end: usize): u32 {
  const first = load<u32>(next);
  const twice = <u64>first * 0x100000001;
  let differing = <u64>(load<u32>(end - WORD_BYTES) ^ first);
  for (; next + WORD_BYTES < end; next += 2 * WORD_BYTES) differing |= load<u64>(next) ^ twice;
  return <u32>(differing | (differing >> 32));
}

/** For ids that differ only in the bits of `mask`, which are the lowest. */
function sortByBitmap(start: usize, end: usize, mask: u32): usize {
  const base = load<u32>(start) & ~mask;
  memory.fill(SCRATCH, 0, mask / 8 + 1);
  Bitmap.markIds(SCRATCH, start, end, mask);
  for (let place: u32 = 0; place < mask; place += PLACES_PER_READ) {
    start = Bitmap.takeIds(SCRATCH, place, base, start);
  }
  return start;
}

class Buckets {
  /** Adds an id's size to the word of `table` for its digit, and returns what that word was. */
  @inline static add(table: usize, id: u32, shift: u32, mask: u32): usize {
    const bucket = table + <usize>((id >> shift) & mask) * WORD_BYTES;
    const before = load<usize>(bucket);
    store<usize>(bucket, before + WORD_BYTES);
    return before;
  }
}

/** One stable pass: copies the ids of [next, end) to `target`, grouped by a digit that `table` counts. */
function scatter(
  next: usize,
  end: usize,
  target: usize,
  table: usize,
  shift: u32,
  mask: u32,
): void {
  for (let bucket = table; bucket <= table + <usize>mask * WORD_BYTES; bucket += WORD_BYTES) {
    const bytes = load<usize>(bucket);
    store<usize>(bucket, target);
    target += bytes;
  }
  // Four at a time, as in sort.ts. Where a few ids are hot, that saves a third of the time.
  for (; next + 4 * WORD_BYTES <= end; next += 4 * WORD_BYTES) {
    const a = load<u32>(next);
    const b = load<u32>(next, WORD_BYTES);
    const c = load<u32>(next, 2 * WORD_BYTES);
    const d = load<u32>(next, 3 * WORD_BYTES);
    const placeOfA = Buckets.add(table, a, shift, mask);
    const placeOfB = Buckets.add(table, b, shift, mask);
    const placeOfC = Buckets.add(table, c, shift, mask);
    const placeOfD = Buckets.add(table, d, shift, mask);
    store<u32>(placeOfA, a);
    store<u32>(placeOfB, b);
    store<u32>(placeOfC, c);
    store<u32>(placeOfD, d);
  }
  for (; next < end; next += WORD_BYTES) {
    const id = load<u32>(next);
    store<u32>(Buckets.add(table, id, shift, mask), id);
  }
}

/** Sorts by two digits of `digitBits` each, which lie just above the lowest `shift` bits. */
function sortByTwoDigits(start: usize, end: usize, spare: usize, shift: u32, digitBits: u32): void {
  const mask: u32 = (1 << digitBits) - 1;
  const highShift = shift + digitBits;
  memory.fill(LOW_TABLE, 0, WORD_BYTES << digitBits);
  memory.fill(HIGH_TABLE, 0, WORD_BYTES << digitBits);
  for (let next = start; next < end; next += WORD_BYTES) {
    const id = load<u32>(next);
    Buckets.add(LOW_TABLE, id, shift, mask);
    Buckets.add(HIGH_TABLE, id, highShift, mask);
  }
  if (end - start <= SCRATCH_BYTES) spare = SCRATCH;
  scatter(start, end, spare, LOW_TABLE, shift, mask);
  scatter(spare, spare + (end - start), start, HIGH_TABLE, highShift, mask);
}

/** The last pass, over ids that are in order except for the low bits in `tieMask`. */
function orderTies(start: usize, end: usize, spare: usize, tieMask: u32): void {
  for (let next = start; (next = endOfAscent(next, end)) < end;) {
    const id = load<u32>(next);
    let hole = next;
    if (end - next <= FEW_BYTES || (load<u32>(next + FEW_BYTES) ^ id) > tieMask) {
      do store<u32>(hole, load<u32>(hole - WORD_BYTES));
      while ((hole -= WORD_BYTES) > start && load<u32>(hole - WORD_BYTES) > id);
      store<u32>(hole, id);
      continue;
    }
    while (hole > start && (load<u32>(hole - WORD_BYTES) ^ id) <= tieMask) hole -= WORD_BYTES;
    while (next < end && (load<u32>(next) ^ id) <= tieMask) next += WORD_BYTES;
    // The last id of this long run fills the gap that its dropped repeats leave.
    for (hole = sortIds(hole, next, spare); hole < next; hole += WORD_BYTES) {
      store<u32>(hole, load<u32>(hole - WORD_BYTES));
    }
    next -= WORD_BYTES;
  }
}

/**
 * Sorts the ids of a range that is not empty. It may drop repeats, and returns where the rest end.
 * `spare` has room for as many ids, in case the scratch has not. Calls nest four deep at most.
 */
export function sortIds(start: usize, end: usize, spare: usize): usize {
  if (endOfAscent(start, end) == end) return end;
  const count = <u32>((end - start) / WORD_BYTES);
  const differing = differingIdBits(start, end);
  const mask = u32.MAX_VALUE >> clz(differing | (PLACES_PER_READ - 1));
  const isDense = mask / MAX_PLACES_PER_ID < count && mask / 8 < <u32>SCRATCH_BYTES;
  if (isDense) return sortByBitmap(start, end, mask);

  let tieMask = u32.MAX_VALUE;
  if (count > FEW_IDS) {
    const bits = 32 - clz(differing);
    const wantedBits = min(max(31 - clz(count), MIN_DIGIT_BITS), MAX_DIGIT_BITS);
    const digitBits = min(wantedBits, (bits + 1) / 2);
    const shift = bits - min(bits, 2 * digitBits);
    sortByTwoDigits(start, end, spare, shift, digitBits);
    tieMask = (1 << shift) - 1;
  }
  if (tieMask) orderTies(start, end, spare, tieMask);
  return end;
}
