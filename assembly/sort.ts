// The kernel's radix sort. It orders u64 keys and drops their repeats, with no allocation.
//
// Digits are cut only from the bits on which the keys differ, so a shared prefix and padding cost
// nothing. `sortKeys` first orders a range by its leading digits, in the first way that suits it:
//
//   dense       a bitmap (dense.ts), which leaves nothing more to do
//   large       one split in place, into parts that fit the cache
//   any other   a few passes through the scratch, lowest digit first
//
// Keys that agree on those leading digits are *ties*. A last pass orders a few ties by insertion.
// It calls `sortKeys` again for a long run of ties, such as one part of a split.
//
// The cut-offs were measured on Node 26, with the loads of the `ids` and `queue` benchmarks.

import { isDense, sortDense } from "./dense";
import { KEY_BYTES, SCRATCH, differingBits, keysBetween } from "./layout";
import { gallop } from "./search";

/**
 * A range of up to this size fits the second-level cache, together with its copy in the scratch.
 * With 64 KiB, a batch of 10,000 ids takes half as long again. With 1 MiB, dense ids take 8% longer.
 */
const CACHED_BYTES: usize = 256 * 1024;

/**
 * Narrower digits need more passes, and wider ones scatter to more places than the cache holds.
 * With 10 bits or 12, no load changes by more than 9%.
 */
const MAX_DIGIT_BITS: u32 = 11;

/**
 * The passes read this many more bits than it takes to count the keys, so that about one random key
 * in 64 ties with another. With 3, no load changes by more than 9%.
 */
const SPARE_BITS: u32 = 6;

/**
 * The digit of a split. It is wide enough to part paths such as [table, id] by their first segment
 * and by the length of their code, after which a part may prove dense. With 8 bits or 11, no load
 * changes by more than 9%.
 */
const SPLIT_BITS: u32 = 9;

/**
 * A run of ties is long if it goes on for 16 keys after the first that is out of order. With 4 keys,
 * steps of 1,000 ids take 12% longer. With 64, sparse paths take 6% longer.
 */
const LONG_RUN_BYTES: usize = 16 * KEY_BYTES;

/** Bytes in each digit's bucket. All zero between passes. */
const COUNTS: usize = memory.data(4 << MAX_DIGIT_BITS, 16);
const CURSORS: usize = memory.data(4 << MAX_DIGIT_BITS, 16);
const BUCKET_ENDS: usize = memory.data(4 << SPLIT_BITS, 16);

class Digits {
  /** The offset, in any of the three tables, of the bucket for `key`. */
  @inline static bucketOf(key: u64, shift: u64, mask: u32): usize {
    return <usize>(((<u32>(key >> shift)) & mask) << 2);
  }

  @inline static count(key: u64, shift: u64, mask: u32): void {
    const bucket = Digits.bucketOf(key, shift, mask);
    store<usize>(bucket, load<usize>(bucket, COUNTS) + KEY_BYTES, COUNTS);
  }

  /** Takes the next free place in the bucket for `key`. */
  @inline static place(key: u64, shift: u64, mask: u32): usize {
    const bucket = Digits.bucketOf(key, shift, mask);
    const place = load<usize>(bucket, CURSORS);
    store<usize>(bucket, place + KEY_BYTES, CURSORS);
    return place;
  }
}

/**
 * Counts from both ends at once. Neighbouring keys often share a bucket, and the processor would
 * have to finish one update of that bucket's count before it began the next.
 */
function countDigits(start: usize, end: usize, shift: u64, mask: u32): void {
  for (end -= KEY_BYTES; start < end; start += KEY_BYTES, end -= KEY_BYTES) {
    Digits.count(load<u64>(start), shift, mask);
    Digits.count(load<u64>(end), shift, mask);
  }
  if (start == end) Digits.count(load<u64>(start), shift, mask);
}

/** Turns the counts into cursors, each at the start of its bucket, laid out from `target`. */
function placeCursors(target: usize, mask: u32): void {
  for (let bucket: usize = 0; bucket <= (<usize>mask) << 2; bucket += sizeof<usize>()) {
    store<usize>(bucket, target, CURSORS);
    target += load<usize>(bucket, COUNTS);
    store<usize>(bucket, 0, COUNTS);
  }
}

/** One stable pass: copies the keys to `target`, grouped by a digit. */
function scatter(start: usize, end: usize, target: usize, shift: u64, mask: u32): void {
  countDigits(start, end, shift, mask);
  placeCursors(target, mask);
  let next = start;
  // Once keys have shared a bucket, the processor waits for each key to be stored before it reads the
  // next cursor. So four cursors are read before any of their keys is stored.
  for (; next + 4 * KEY_BYTES <= end; next += 4 * KEY_BYTES) {
    const a = load<u64>(next);
    const b = load<u64>(next, KEY_BYTES);
    const c = load<u64>(next, 2 * KEY_BYTES);
    const d = load<u64>(next, 3 * KEY_BYTES);
    const placeOfA = Digits.place(a, shift, mask);
    const placeOfB = Digits.place(b, shift, mask);
    const placeOfC = Digits.place(c, shift, mask);
    const placeOfD = Digits.place(d, shift, mask);
    store<u64>(placeOfA, a);
    store<u64>(placeOfB, b);
    store<u64>(placeOfC, c);
    store<u64>(placeOfD, d);
  }
  for (; next < end; next += KEY_BYTES) {
    const key = load<u64>(next);
    store<u64>(Digits.place(key, shift, mask), key);
  }
}

/** Sorts by `bits`, lowest digit first. */
function sortThroughScratch(start: usize, end: usize, bits: u64, digitBits: u32): void {
  const bytes = end - start;
  let source = start;
  while (bits) {
    const shift = ctz(bits);
    const mask = (<u32>(bits >> shift)) & ((1 << digitBits) - 1);
    const target = source == start ? SCRATCH : start;
    scatter(source, source + bytes, target, shift, mask);
    source = target;
    bits ^= (<u64>mask) << shift;
  }
  if (source != start) memory.copy(start, source, bytes);
}

/**
 * Groups keys by one digit, in place. This is American flag sort (McIlroy, Bostic and McIlroy) in
 * the order of Skarupke's ska_sort: each sweep sends keys to their buckets without following the
 * displaced ones, so the loads overlap.
 */
function split(start: usize, end: usize, digit: u64): void {
  const shift = ctz(digit);
  const mask = <u32>(digit >> shift);
  const lastBucket = (<usize>mask) << 2;
  countDigits(start, end, shift, mask);
  placeCursors(start, mask);
  memory.copy(BUCKET_ENDS, CURSORS + sizeof<usize>(), lastBucket);
  store<usize>(lastBucket, end, BUCKET_ENDS);
  for (let unplaced = end - start; unplaced;) {
    for (let bucket: usize = 0; bucket <= lastBucket; bucket += sizeof<usize>()) {
      const last = load<usize>(bucket, BUCKET_ENDS);
      let next = load<usize>(bucket, CURSORS);
      for (unplaced -= last - next; next < last; next += KEY_BYTES) {
        const key = load<u64>(next);
        const place = Digits.place(key, shift, mask);
        store<u64>(next, load<u64>(place));
        store<u64>(place, key);
      }
    }
  }
}

/** Adds `key` to the strictly ascending keys of [start, end), unless it is there. Returns their end. */
function insert(start: usize, end: usize, key: u64): usize {
  let place = end;
  while (place > start && load<u64>(place - KEY_BYTES) >= key) place -= KEY_BYTES;
  if (load<u64>(place) == key) return end;
  for (let hole = end; hole > place; hole -= KEY_BYTES)
    store<u64>(hole, load<u64>(hole - KEY_BYTES));
  store<u64>(place, key);
  return end + KEY_BYTES;
}

/**
 * The last pass, over keys that are in order except for the low bits in the mask `unsortedBits`. It
 * orders the ties and drops the repeats. Returns where the remaining keys end.
 */
export function settle(start: usize, end: usize, unsortedBits: u64, significant: u64): usize {
  let target = start + KEY_BYTES;
  for (let next = target; next < end;) {
    // Keep keys for as long as they ascend. A repeat is written too, and then overwritten.
    let key: u64 = 0;
    for (let last = load<u64>(target - KEY_BYTES); (key = load<u64>(next)) >= last; last = key) {
      store<u64>(target, key);
      target += usize(key != last) * KEY_BYTES;
      if ((next += KEY_BYTES) == end) return target;
    }
    assert((load<u64>(target - KEY_BYTES) ^ key) <= unsortedBits, "keys out of order");
    if (end - next <= LONG_RUN_BYTES || load<u64>(next + LONG_RUN_BYTES) > (key | unsortedBits)) {
      target = insert(start, target, key);
      next += KEY_BYTES;
      continue;
    }
    // A long run: join the ties already kept to those still to come, and sort them together.
    const runBytes = gallop(next, end, key | unsortedBits) - next;
    let run = target;
    while (run > start && load<u64>(run - KEY_BYTES) >= (key & ~unsortedBits)) run -= KEY_BYTES;
    if (target != next) memory.copy(target, next, runBytes);
    target = sortKeys(run, target + runBytes, significant);
    next += runBytes;
  }
  return target;
}

/** A mask of all the bits below the leading digit of `bits`. */
function belowDigit(bits: u64, digitBits: u32): u64 {
  return (u64.MAX_VALUE >> clz(bits)) >> digitBits;
}

/**
 * Sorts the keys of a range that is not empty, drops their repeats, and returns where the rest end.
 *
 * `significant` is a mask of leading bits, and the keys need be ordered only by those. Unless it
 * has all 64 bits, the keys must be distinct. Each call orders at least 5 bits, so calls nest 13
 * deep at most.
 */
export function sortKeys(start: usize, end: usize, significant: u64): usize {
  const differing = differingBits(start, end, 1);
  const count = keysBetween(start, end);
  if (isDense(differing, count)) return sortDense(start, end, differing);
  const bits = differing & significant;
  // The keys are all equal, or they differ only in bits that do not matter.
  if (!bits) return differing ? end : start + KEY_BYTES;

  let unsortedBits = u64.MAX_VALUE;
  if (end - start > CACHED_BYTES) {
    unsortedBits = belowDigit(bits, SPLIT_BITS);
    split(start, end, bits & ~unsortedBits);
  } else {
    const countBits: u32 = 32 - clz(count);
    // With more than two buckets for each key, setting up the buckets would cost more than the pass.
    const digitBits = min(MAX_DIGIT_BITS, countBits);
    while (bits & unsortedBits && <u32>popcnt(bits & ~unsortedBits) < countBits + SPARE_BITS) {
      unsortedBits = belowDigit(bits & unsortedBits, digitBits);
    }
    sortThroughScratch(start, end, bits & ~unsortedBits, digitBits);
  }
  // A caller that ignores some bits passes distinct keys. So if every significant bit is now in
  // order, the last pass has nothing to do.
  if (!(bits & unsortedBits) && bits != differing) return end;
  return settle(start, end, unsortedBits, significant);
}
