// Compaction of keys: filter, sort the new ones, merge with the old, deduplicate.

import { filterRepeats } from "./filter";
import { KEY_BYTES, keyAddress, keysBetween } from "./layout";
import { mergeKeys } from "./merge";
import { sortKeys, tryInsertion } from "./sort";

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
  const middle = keyAddress(start, sorted);
  if (!tryInsertion(middle, end)) {
    end = keyAddress(start, filterRepeats(start, sorted, count));
    if (end > middle) sortKeys(middle, end, u64.MAX_VALUE);
  }
  if (sorted) mergeKeys(start, middle, end);
  return deduplicate(start, end);
}
