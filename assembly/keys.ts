// Compaction of keys. The *old* keys are those that the last compaction left in order. The new ones
// take the first of these routes that suits them:
//
//   nearly in order   insertion sort, then a merge with the old
//   dense             the filter, then a bitmap of old and new together
//   any others        the filter, a radix sort, then a merge with the old

import { compactDense } from "./dense";
import { filterRepeats } from "./filter";
import { KEY_BYTES, SCRATCH_BYTES, keyAddress, keysBetween } from "./layout";
import { mergeKeys } from "./merge";
import { skipKeys } from "./search";
import { looksShuffled, sortKeys, tryInsertion } from "./sort";

/** A merge takes one scratchful of new keys. Past this many, sorting the old keys again is quicker. */
const MAX_MERGES: usize = 16;

/** Keys are few beside this many times their number: too few to repay a pass over those. */
const FEW_PARTS: u32 = 4;

/** Collapses equal neighbours in a range that is not empty. Returns how many keys are left. */
function deduplicate(start: usize, end: usize): u32 {
  let previous = load<u64>(start);
  let target = start + KEY_BYTES;
  for (let next = target; next < end; next += KEY_BYTES) {
    const key = load<u64>(next);
    assert(key >= previous, "keys out of order");
    store<u64>(target, key);
    target += usize(key != previous) * KEY_BYTES;
    previous = key;
  }
  return keysBetween(start, target);
}

/**
 * Drops the sorted keys of [middle, end) that repeat each other or one of [start, middle), in time
 * that follows their number. Returns where the rest end.
 */
function dropKnown(start: usize, middle: usize, end: usize): usize {
  let above = start;
  let target = middle;
  for (let next = middle; next < end; next += KEY_BYTES) {
    const key = load<u64>(next);
    above = skipKeys(above, middle, key);
    if (above > start && load<u64>(above - KEY_BYTES) == key) continue;
    if (target > middle && load<u64>(target - KEY_BYTES) == key) continue;
    store<u64>(target, key);
    target += KEY_BYTES;
  }
  return target;
}

/** Merges the sorted keys of [middle, end) into those before. Returns how many are distinct. */
function mergeDistinct(start: usize, middle: usize, end: usize): u32 {
  for (; middle > start && middle < end; middle += SCRATCH_BYTES) {
    mergeKeys(start, middle, min(end, middle + SCRATCH_BYTES));
  }
  return deduplicate(start, end);
}

/** As `compactKeys`, for new keys that are far from sorted. */
function compactShuffled(start: usize, sorted: u32, count: u32): u32 {
  const filtered = filterRepeats(start, sorted, count);
  const areFew = filtered - sorted <= sorted / FEW_PARTS;
  const distinct = areFew ? 0 : compactDense(start, filtered);
  if (distinct) return distinct;

  const middle = keyAddress(start, sorted);
  let end = keyAddress(start, filtered);
  sortKeys(middle, end, u64.MAX_VALUE);
  if (areFew && filtered - sorted <= (count - sorted) / FEW_PARTS) {
    // In a storm, what passes the filter has mostly collided, and there may be nothing to merge.
    end = dropKnown(start, middle, end);
    if (end == middle) return sorted;
  }
  return mergeDistinct(start, middle, end);
}

/**
 * Leaves the `count` keys at `start` strictly ascending, and returns how many remain. The first
 * `sorted` of them already are.
 */
export function compactKeys(start: usize, sorted: u32, count: u32): u32 {
  assert(count > 0 && sorted <= count, "nothing to compact");
  if (<usize>(count - sorted) * KEY_BYTES > MAX_MERGES * SCRATCH_BYTES) sorted = 0;
  const middle = keyAddress(start, sorted);
  const end = keyAddress(start, count);
  if (looksShuffled(middle, count - sorted) || !tryInsertion(middle, end)) {
    return compactShuffled(start, sorted, count);
  }
  return mergeDistinct(start, middle, end);
}
