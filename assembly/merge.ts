// Merges two neighbouring sorted runs of keys, with no allocation.

import { KEY_BYTES, SCRATCH, SCRATCH_BYTES, keyAddress, keysBetween } from "./layout";
import { bisect } from "./search";

function reverse(start: usize, end: usize): void {
  for (; start + KEY_BYTES < end; start += KEY_BYTES) {
    end -= KEY_BYTES;
    const key = load<u64>(start);
    store<u64>(start, load<u64>(end));
    store<u64>(end, key);
  }
}

/** Fills the range from the back. Which run comes next is a coin toss, so the loop does not branch. */
function mergeThroughScratch(start: usize, middle: usize, end: usize): void {
  let right = SCRATCH + (end - middle);
  memory.copy(SCRATCH, middle, end - middle);
  while (middle > start && right > SCRATCH) {
    const leftKey = load<u64>(middle - KEY_BYTES);
    const rightKey = load<u64>(right - KEY_BYTES);
    const leftStep = usize(leftKey > rightKey) * KEY_BYTES;
    end -= KEY_BYTES;
    store<u64>(end, select(leftKey, rightKey, leftKey > rightKey));
    middle -= leftStep;
    right -= KEY_BYTES - leftStep;
  }
  memory.copy(start, SCRATCH, right - SCRATCH);
}

/** Merges [start, middle) with [middle, end). Each level of recursion halves the second run. */
export function mergeKeys(start: usize, middle: usize, end: usize): void {
  if (start == middle || middle == end) return;
  if (load<u64>(middle - KEY_BYTES) <= load<u64>(middle)) return;
  if (end - middle <= SCRATCH_BYTES) return mergeThroughScratch(start, middle, end);

  // Cut both runs at the second's median and exchange the inner parts, leaving two smaller merges.
  const rightCut = keyAddress(middle, keysBetween(middle, end) / 2);
  const leftCut = bisect(start, middle, load<u64>(rightCut));
  reverse(leftCut, middle);
  reverse(middle, rightCut);
  reverse(leftCut, rightCut);
  const cut = leftCut + (rightCut - middle);
  mergeKeys(start, leftCut, cut);
  mergeKeys(cut, rightCut, end);
}
