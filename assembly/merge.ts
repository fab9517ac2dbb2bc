// Merges two runs of keys, each strictly ascending, into one that has no repeats.

import { KEY_BYTES, SCRATCH, SCRATCH_BYTES } from "./layout";

/**
 * Merges the keys of [start, end) with `bytes` of keys in the scratch, and returns where the result
 * ends. It writes from the back. The processor cannot guess which run has the next key, so the loop
 * chooses without a branch.
 */
function mergeScratch(start: usize, end: usize, bytes: usize): usize {
  const top = end + bytes;
  let target = top;
  while (end > start && bytes) {
    const left = load<u64>(end - KEY_BYTES);
    const right = load<u64>(bytes, SCRATCH - KEY_BYTES);
    store<u64>((target -= KEY_BYTES), max(left, right));
    end -= usize(left >= right) * KEY_BYTES;
    bytes -= usize(right >= left) * KEY_BYTES;
  }
  // What is left of one run goes first. Each key that was in both runs has left a gap after that,
  // so the merged keys move down to close it.
  memory.copy(end, SCRATCH, bytes);
  memory.copy(end + bytes, target, top - target);
  return end + bytes + (top - target);
}

/** Merges [start, middle) with [middle, end), a scratchful at a time. Returns where the result ends. */
export function mergeKeys(start: usize, middle: usize, end: usize): usize {
  if (middle == start) return end;
  let merged = middle;
  for (; middle < end; middle += SCRATCH_BYTES) {
    const bytes = min(end - middle, SCRATCH_BYTES);
    memory.copy(SCRATCH, middle, bytes);
    merged = mergeScratch(start, merged, bytes);
  }
  return merged;
}

/**
 * As `mergeKeys`, if the first run is much the shorter, and fits the scratch. The processor can then
 * guess which run has the next key, and this loop is three times as fast.
 */
export function mergeFew(start: usize, next: usize, end: usize): usize {
  const bytes = next - start;
  memory.copy(SCRATCH, start, bytes);
  for (let offset: usize = 0; offset < bytes; offset += KEY_BYTES) {
    const key = load<u64>(offset, SCRATCH);
    for (; next < end && load<u64>(next) <= key; next += KEY_BYTES) {
      store<u64>(start, load<u64>(next));
      start += usize(load<u64>(next) != key) * KEY_BYTES;
    }
    store<u64>(start, key);
    start += KEY_BYTES;
  }
  if (start != next) memory.copy(start, next, end - next);
  return start + (end - next);
}
