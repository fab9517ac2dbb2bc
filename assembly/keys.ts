// Compaction of keys. The *old* keys are those that the last compaction left in order. The new ones
// take the first of these routes that suits them:
//
//   nearly in order   insertion sort, then a merge with the old
//   dense             the filter, then a bitmap of old and new together
//   any others        the filter, the radix sort, then a merge with the old

import { isDense, sortDense } from "./dense";
import { filterRepeats } from "./filter";
import { tryInsertion } from "./insertion";
import { KEY_BYTES, SCRATCH_BYTES, differingBits, keyAddress, keysBetween } from "./layout";
import { mergeFew, mergeKeys } from "./merge";
import { bisect, skipKeys } from "./search";
import { settle, sortKeys } from "./sort";

/** One merge takes a scratchful of new keys. Past this many merges, sorting all the keys is quicker. */
const MAX_MERGES: usize = 16;

/** Keys count as *few* beside others that outnumber them this many times. */
const FEW_PARTS: u32 = 4;

/** A sample of this many keys shows most sparse sets to be sparse, which spares a pass over them. */
const SAMPLE_KEYS: u32 = 16;

/**
 * Drops the sorted keys of [middle, end) that are also in [start, middle), and returns where the
 * rest end. The merge would drop them too, but it moves every old key. This only searches the old
 * keys, so it suits a *storm*, in which nearly every new key repeats an old one. Without it,
 * compacting a storm of 20,000 to a million paths takes 1.2 to 1.9 times as long.
 */
function dropKnown(start: usize, middle: usize, end: usize): usize {
  let above = start;
  let target = middle;
  for (let next = middle; next < end; next += KEY_BYTES) {
    const key = load<u64>(next);
    above = skipKeys(above, middle, key);
    if (above > start && load<u64>(above - KEY_BYTES) == key) continue;
    store<u64>(target, key);
    target += KEY_BYTES;
  }
  return target;
}

/** As `compactKeys`, for new keys that are far from sorted. Returns where the remaining keys end. */
function compactShuffled(start: usize, sorted: u32, count: u32): usize {
  const filtered = filterRepeats(start, sorted, count);
  const middle = keyAddress(start, sorted);
  let end = keyAddress(start, filtered);
  if (end == middle) return end;
  const areFew = filtered - sorted <= sorted / FEW_PARTS;
  const stride = filtered / SAMPLE_KEYS + 1;
  if (sorted && !areFew && isDense(differingBits(start, end, stride), filtered)) {
    const differing = differingBits(start, end, 1);
    if (isDense(differing, filtered)) return sortDense(start, end, differing);
  }

  end = sortKeys(middle, end, u64.MAX_VALUE);
  // In a storm, most of the keys that pass the filter are old ones that collided in its hash table.
  const isStorm = areFew && filtered - sorted <= (count - sorted) / FEW_PARTS;
  return mergeKeys(start, middle, isStorm ? dropKnown(start, middle, end) : end);
}

/**
 * Leaves the `count` keys at `start` strictly ascending, and returns how many remain. The first
 * `sorted` of them already are.
 */
export function compactKeys(start: usize, sorted: u32, count: u32): u32 {
  assert(sorted < count, "nothing to compact");
  if (<usize>(count - sorted) * KEY_BYTES > MAX_MERGES * SCRATCH_BYTES) sorted = 0;
  const middle = keyAddress(start, sorted);
  let end = keyAddress(start, count);
  if (!tryInsertion(middle, end)) end = compactShuffled(start, sorted, count);
  else end = mergeKeys(start, middle, settle(middle, end, 0, u64.MAX_VALUE));
  if (!ASC_NO_ASSERT) assert(areAscending(start, end), "keys out of order");
  return keysBetween(start, end);
}

/** Merges two strictly ascending runs of any size, and returns where the result ends. */
export function joinKeys(start: usize, middle: usize, end: usize): usize {
  if (middle == end) return end;
  // Only the old keys from the first new one on need to move.
  start = bisect(start, middle, load<u64>(middle) - 1);
  if (middle - start <= min((end - middle) / <usize>FEW_PARTS, SCRATCH_BYTES))
    return mergeFew(start, middle, end);
  const isQuick = end - middle <= MAX_MERGES * SCRATCH_BYTES;
  return isQuick ? mergeKeys(start, middle, end) : sortKeys(start, end, u64.MAX_VALUE);
}

/** Whether the keys of [start, end) ascend strictly. */
function areAscending(start: usize, end: usize): bool {
  let next = start + KEY_BYTES;
  while (next < end && load<u64>(next - KEY_BYTES) < load<u64>(next)) next += KEY_BYTES;
  return next >= end;
}
