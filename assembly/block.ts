import { allocate, checkAllocation, release, resizeInPlace } from "./heap";

/**
 * Takes a block from `oldBytes` to `newBytes`, keeping `lowBytes` at its start and `highBytes` at
 * its top. A block of no bytes has address 0, so this also allocates and frees.
 *
 * Returns the new address. If the block cannot grow, returns 0 and leaves it as it was.
 */
export function resizeBlock(
  start: usize,
  oldBytes: usize,
  newBytes: usize,
  lowBytes: usize,
  highBytes: usize,
): usize {
  assert(newBytes % 8 == 0 && lowBytes + highBytes <= min(oldBytes, newBytes), "bad block size");
  if (!start) return newBytes ? allocate(newBytes) : 0;
  if (!ASC_NO_ASSERT) checkAllocation(start, oldBytes);
  if (!newBytes) {
    release(start);
    return 0;
  }

  const high = start + oldBytes - highBytes;
  if (newBytes <= oldBytes) {
    // Move first: shrinking writes a header into the part given up.
    memory.copy(start + newBytes - highBytes, high, highBytes);
    resizeInPlace(start, newBytes);
    return start;
  }

  const target = resizeInPlace(start, newBytes) ? start : allocate(newBytes);
  if (!target) return 0;
  memory.copy(target + newBytes - highBytes, high, highBytes);
  if (target != start) {
    memory.copy(target, start, lowBytes);
    release(start);
  }
  return target;
}
