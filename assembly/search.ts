// Searches in compacted keys and records. A runtime walks its operators in order, so most searches
// end near where they start: they step or gallop before they bisect.

import { windowBelow } from "./code";
import {
  KEY_BYTES,
  codeAddress,
  compareRecords,
  keyAddress,
  keysBetween,
  recordOf,
} from "./layout";

/** One cache line of keys. */
const SCAN_BYTES: usize = 64;

/** The first key in [start, end) that is above `bound`, or `end`. */
export function bisect(start: usize, end: usize, bound: u64): usize {
  for (let count = keysBetween(start, end); count; count >>= 1) {
    const above = load<u64>(keyAddress(start, count >> 1)) > bound;
    start = keyAddress(start, select(0, count - (count >> 1), above));
  }
  return start;
}

/** As `bisect`, in time that follows the distance from `start`. */
export function gallop(start: usize, end: usize, bound: u64): usize {
  let stride = SCAN_BYTES;
  for (; stride < end - start && load<u64>(start + stride) <= bound; stride *= 2) start += stride;
  return bisect(start, start + min(stride, end - start), bound);
}

/** As `gallop`, but quicker over a few keys. */
export function skipKeys(start: usize, end: usize, bound: u64): usize {
  if (start == end || load<u64>(start) > bound) return start;
  if (end - start > SCAN_BYTES && load<u64>(start + SCAN_BYTES) <= bound)
    return gallop(start, end, bound);
  do start += KEY_BYTES;
  while (start < end && load<u64>(start) <= bound);
  return start;
}

/** Whether two records agree on their first `bytes`, which `a` has. */
export function sharePrefix(a: usize, b: usize, bytes: u32): bool {
  for (; bytes > 8 && windowBelow(codeAddress(a)) == windowBelow(codeAddress(b)); bytes -= 8) {
    a -= KEY_BYTES;
    b -= KEY_BYTES;
  }
  const differing = windowBelow(codeAddress(a)) ^ windowBelow(codeAddress(b));
  return <u32>clz(differing) >= 8 * bytes;
}

/** The position just before the last search's result. It may be stale, or another block's. */
let hint: u32 = 0;

/** The first of `count` positions whose record is above `record`, or `count`. */
export function seekRecord(index: usize, top: usize, count: u32, record: usize): u32 {
  let low: u32 = 0;
  // It starts at the hint. The stride doubles until it overshoots, and from then on it bisects.
  for (let next = min(hint, count - 1), stride: u32 = 0; low < count;) {
    if (compareRecords(recordOf(keyAddress(index, next), top), record) <= 0) low = next + 1;
    else stride = count = next;
    next = low + min(stride, (count - low) >> 1);
    stride = min(2 * stride + 1, count);
  }
  hint = max(low, 1) - 1;
  return low;
}

/** The first position after `from` whose record differs from that one in its first `bytes`. */
export function skipRecords(index: usize, top: usize, count: u32, from: u32, bytes: u32): u32 {
  const record = recordOf(keyAddress(index, from), top);
  // The record at `from` shares those bytes, and the one at `count` does not. The stride doubles
  // until it overshoots.
  for (let stride: u32 = 1; from + 1 < count;) {
    const next = from + min(stride, (count - from) >> 1);
    if (sharePrefix(record, recordOf(keyAddress(index, next), top), bytes)) {
      stride = 2 * (next - from);
      from = next;
    } else {
      count = next;
    }
  }
  return count;
}
