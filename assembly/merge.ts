// Merges two runs of keys, each strictly ascending, into one that has no repeats.

import { KEY_BYTES, SCRATCH, SCRATCH_BYTES } from "./layout";

/**
 * Merges the keys of [start, end) with `bytes` of keys in the scratch, and returns where the result
 * ends. It fills from the back. Which run comes next is a coin toss, so the loop does not branch.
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
  // The rest of one run comes first. Each key that was in both has left a gap behind that.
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
