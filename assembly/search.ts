// Prefix search in compacted keys and records. Positions count entries. A runtime walks its
// operators in order, so most searches end near where they start: they gallop, then bisect.

import { compareRecords, keyAddress, recordOf, wordAt } from "./layout";

/** The longest record: a header, 256 segments of 5 bytes and a word of zeros. */
const PROBE_BYTES: usize = 8 + 256 * 5 + 4;
const PROBE: usize = memory.data(<i32>PROBE_BYTES, 4) + PROBE_BYTES;

/** The first position in [low, high) whose key is at least `key`, or `high`. */
export function lowerBound(start: usize, low: u32, high: u32, key: u64): u32 {
  for (let size = high - low; size;) {
    const half = size >> 1;
    low += select(size - half, 0, load<u64>(keyAddress(start, low + half)) < key);
    size = half;
  }
  return low;
}

function gallop(start: usize, low: u32, count: u32, key: u64): u32 {
  let stride: u32 = 4;
  for (; low + stride < count && load<u64>(keyAddress(start, low + stride)) < key; stride *= 4) {
    low += stride;
  }
  return lowerBound(start, low, min(low + stride, count), key);
}

/** The first position whose key is at least the one given. `hint` is any position up to `count`. */
export function seekKey(start: usize, count: u32, hint: u32, high: u32, low: u32): u32 {
  const key = ((<u64>high) << 32) | low;
  if (!hint || load<u64>(keyAddress(start, hint - 1)) < key) return gallop(start, hint, count, key);
  return lowerBound(start, 0, hint, key);
}

/** The first position after `from` whose key differs from that one in its first 1 to 8 `bytes`. */
export function skipKeys(start: usize, count: u32, from: u32, bytes: u32): u32 {
  // No code starts with 0xff, so this cannot overflow.
  const beyond = load<u64>(keyAddress(start, from)) | ((u64.MAX_VALUE >> 1) >> (8 * bytes - 1));
  return gallop(start, from + 1, count, beyond + 1);
}

/** Whether two records agree on their first `bytes`, which `a` has. */
function sharePrefix(a: usize, b: usize, bytes: u32): bool {
  const whole = bytes / 4;
  for (let depth: u32 = 0; depth < whole; depth++) {
    if (wordAt(a, depth) != wordAt(b, depth)) return false;
  }
  return !((wordAt(a, whole) ^ wordAt(b, whole)) & ~(u32.MAX_VALUE >> (8 * (bytes % 4))));
}

/** Where the facade writes the prefix for `findRecord`, as a record. */
export function probeTop(): usize {
  return PROBE;
}

/** The first position whose record starts with the probe's `bytes`, or `count` if none does. */
export function findRecord(index: usize, top: usize, count: u32, bytes: u32): u32 {
  let low: u32 = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >> 1;
    if (compareRecords(recordOf(keyAddress(index, middle), top), PROBE) < 0) low = middle + 1;
    else high = middle;
  }
  const found = low < count && sharePrefix(PROBE, recordOf(keyAddress(index, low), top), bytes);
  return found ? low : count;
}

/** The first position after `from` whose record differs from that one in its first `bytes`. */
export function skipRecords(index: usize, top: usize, count: u32, from: u32, bytes: u32): u32 {
  const record = recordOf(keyAddress(index, from), top);
  // `from` shares the prefix and `count` does not. The stride doubles until it overshoots.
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
