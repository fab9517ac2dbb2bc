// Compaction of keys: filter, sort the new ones, merge with the old, deduplicate.

import { filterRepeats } from "./filter";
import { KEY_BYTES, SCRATCH_BYTES, keyAddress, keysBetween } from "./layout";
import { mergeKeys } from "./merge";
import { sortKeys, tryInsertion } from "./sort";

/** A merge takes one scratchful of new keys. Past this many, sorting the old keys again is quicker. */
const MAX_MERGES: usize = 16;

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
 * Leaves the `count` keys at `start` strictly ascending, and returns how many remain. The first
 * `sorted` of them already are.
 */
export function compactKeys(start: usize, sorted: u32, count: u32): u32 {
  assert(count > 0 && sorted <= count, "nothing to compact");
  let end = keyAddress(start, count);
  if (<usize>(count - sorted) * KEY_BYTES > MAX_MERGES * SCRATCH_BYTES) sorted = 0;
  let middle = keyAddress(start, sorted);
  if (!tryInsertion(middle, end)) {
    end = keyAddress(start, filterRepeats(start, sorted, count));
    sortKeys(middle, end, u64.MAX_VALUE);
  }
  for (; sorted && middle < end; middle += SCRATCH_BYTES) {
    mergeKeys(start, middle, min(end, middle + SCRATCH_BYTES));
  }
  return deduplicate(start, end);
}
