import { KEY_BYTES, SCRATCH, SCRATCH_BYTES } from "./layout";

/**
 * Merges the sorted keys of [start, middle) with those of [middle, end), which must fit the
 * scratch. Fills from the back. Which run comes next is a coin toss, so the loop does not branch.
 */
export function mergeKeys(start: usize, middle: usize, end: usize): void {
  assert(end - middle <= SCRATCH_BYTES, "run too long to merge");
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
