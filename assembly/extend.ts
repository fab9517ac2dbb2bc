// Turns the chunk's ascending segments into extensions of one prefix, in a block.
//
// Each call takes segments whose codes are of one width. So their entries are of one size, and each
// code is the same number plus its segment.

import { segmentAddress } from "./chunk";
import { biasOf, copyRecord, widthOf } from "./code";
import { KEY_BYTES, WORD_BYTES, codeOf, recordBytes } from "./layout";

/** The first position in (from, end) whose segment is wider than the one at `from`, or `end`. */
export function endOfWidth(from: u32, end: u32): u32 {
  const width = widthOf(load<u32>(segmentAddress(from)));
  if (widthOf(load<u32>(segmentAddress(end - 1))) == width) return end;
  while (from + 1 < end) {
    const middle = (from + end) >> 1;
    if (widthOf(load<u32>(segmentAddress(middle))) == width) from = middle;
    else end = middle;
  }
  return end;
}

/**
 * Writes `count` keys at `target`, for the segments from position `from`. The prefix is the first
 * `bytes` of the key `high`:`low`. Returns whether they sort after the key just below `target`.
 */
export function pushKeys(
  target: usize,
  from: u32,
  count: u32,
  high: u32,
  low: u32,
  bytes: u32,
): bool {
  let next = segmentAddress(from);
  const width = widthOf(load<u32>(next));
  const shift = <u64>(64 - 8 * (bytes + width));
  const base = (((<u64>high) << 32) | low) + (biasOf(width) << shift);
  const follows = load<u64>(target - KEY_BYTES) < base + ((<u64>load<u32>(next)) << shift);
  for (const end = segmentAddress(from + count); next < end; next += WORD_BYTES) {
    store<u64>(target, base + ((<u64>load<u32>(next)) << shift));
    target += KEY_BYTES;
  }
  return follows;
}

/**
 * As `pushKeys`, for records that run down from `first`. That one is already written, but for its
 * segment: it has the `bytes` of the prefix, and then zeros.
 */
export function pushRecords(first: usize, from: u32, count: u32, bytes: u32): void {
  let next = segmentAddress(from);
  const width = widthOf(load<u32>(next));
  // The records differ only in the last eight bytes of their codes, which end in the segment.
  const codeBytes = <usize>(bytes + width);
  const base = load<u64>(codeOf(first) - codeBytes) + biasOf(width);
  const size = recordBytes(first);
  for (let record = first, end = segmentAddress(from + count); next < end; next += WORD_BYTES) {
    copyRecord(record, first);
    store<u64>(codeOf(record) - codeBytes, base + load<u32>(next));
    record -= size;
  }
}
