// Compaction of keys: filter, sort the new ones, merge with the old, deduplicate.

import { filterRepeats } from "./filter";
import { KEY_BYTES, keyAddress, keysBetween } from "./layout";
import { mergeKeys } from "./merge";
import { INSERTION_MAX_KEYS, insertionSort, sortKeys } from "./sort";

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
 * `sorted` of them already are, and at least one is not among those.
 */
export function compactKeys(start: usize, sorted: u32, count: u32): u32 {
  assert(sorted < count, "nothing to compact");
  let end = keyAddress(start, count);
  if (count <= INSERTION_MAX_KEYS) {
    insertionSort(start, end);
  } else {
    const middle = keyAddress(start, sorted);
    end = keyAddress(start, filterRepeats(start, sorted, count));
    sortKeys(middle, end, u64.MAX_VALUE);
    mergeKeys(start, middle, end);
  }
  return deduplicate(start, end);
}
