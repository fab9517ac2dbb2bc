// Turns the chunk's ascending segments into extensions of one prefix, in a block.
//
// Each call takes segments whose codes are of one width. So their entries are of one size, and each
// code is the same number plus its segment.

import { segmentAddress } from "./chunk";
import { PROBE, biasOf, copyRecord, extendProbe, widthOf } from "./code";
import { KEY_BYTES, WORD_BYTES, recordBytes } from "./layout";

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

/** As `pushKeys`, for records that run down from `record`. The prefix is the `bytes` of PROBE. */
export function pushRecords(record: usize, from: u32, count: u32, bytes: u32): void {
  for (const end = from + count; from < end; from++) {
    extendProbe(bytes, load<u32>(segmentAddress(from)));
    copyRecord(record, PROBE);
    record -= recordBytes(PROBE);
  }
}
