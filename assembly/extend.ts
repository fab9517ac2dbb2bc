// Turns the chunk's segments into extensions of one prefix, in a block.

import { segmentAddress } from "./chunk";
import { Format, copyRecord } from "./code";
import { KEY_BYTES, WORD_BYTES, codeAddress, recordBytes } from "./layout";

/** The length of the code that the segment at `position` makes with a prefix. A key counts as 8. */
export function extensionBytes(position: u32, prefixBytes: u32): u32 {
  return max(prefixBytes + Format.of(load<u32>(segmentAddress(position))).width, <u32>KEY_BYTES);
}

/**
 * The first position in (from, end) with more `extensionBytes` than `from`, or `end`. The segments
 * must ascend, unless all of them make keys.
 */
export function endOfSize(from: u32, end: u32, prefixBytes: u32): u32 {
  const bytes = extensionBytes(from, prefixBytes);
  while (from + 1 < end) {
    const middle = (from + end) >> 1;
    if (extensionBytes(middle, prefixBytes) == bytes) from = middle;
    else end = middle;
  }
  return end;
}

/**
 * Writes `count` keys from the address `at`, for the segments from position `from`. The prefix is
 * the first `bytes` of the key `high`:`low`. Returns the bits that are set in any of the segments,
 * from which the caller can tell whether all were valid and narrow enough.
 */
export function pushKeys(at: usize, from: u32, count: u32, high: u32, low: u32, bytes: u32): u32 {
  const prefix = ((<u64>high) << 32) | low;
  const shift = <u64>(8 * bytes);
  let union: u32 = 0;
  const end = segmentAddress(from + count);
  for (let next = segmentAddress(from); next < end; next += WORD_BYTES, at += KEY_BYTES) {
    const segment = load<u32>(next);
    store<u64>(at, prefix | (Format.codeFor(segment) >> shift));
    union |= segment;
  }
  return union;
}

/**
 * Writes `count` records downwards from `first`, for segments that all have one width. The caller has
 * written the first record without its segment: it has the `bytes` of the prefix, and then zeros.
 */
export function pushRecords(first: usize, from: u32, count: u32, bytes: u32): void {
  let next = segmentAddress(from);
  const width = Format.of(load<u32>(next)).width;
  // The records differ only in the last eight bytes of their codes, which end in the segment.
  const codeBytes = <usize>(bytes + width);
  const base = load<u64>(codeAddress(first) - codeBytes);
  const size = recordBytes(first);
  for (let record = first, end = segmentAddress(from + count); next < end; next += WORD_BYTES) {
    copyRecord(record, first);
    const code = Format.codeFor(load<u32>(next)) >> (64 - 8 * width);
    store<u64>(codeAddress(record) - codeBytes, base | code);
    record -= size;
  }
}
