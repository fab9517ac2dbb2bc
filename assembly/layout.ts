// Address arithmetic for keys and records, and the scratch that sorting and merging share.

import * as shared from "./shared";

export const KEY_BYTES: usize = shared.KEY_BYTES;
export const WORD_BYTES: usize = shared.WORD_BYTES;

/** Room for 131,072 keys. With a quarter of that, a step of 200,000 sorts a third slower. */
export const SCRATCH_BYTES: usize = 1024 * 1024;
export const SCRATCH: usize = memory.data(<i32>SCRATCH_BYTES, 16);

export function keyAddress(start: usize, position: u32): usize {
  return start + <usize>position * KEY_BYTES;
}

export function keysBetween(start: usize, end: usize): u32 {
  return <u32>((end - start) / KEY_BYTES);
}

/** The bits on which the keys differ. It looks at one key in every `stride`, from both ends at once. */
export function differingBits(start: usize, end: usize, stride: u32): u64 {
  const first = load<u64>(start);
  const step = <usize>stride * KEY_BYTES;
  let differing: u64 = 0;
  for (; start < end; start += step, end -= step) {
    differing |= (load<u64>(start) ^ first) | (load<u64>(end - KEY_BYTES) ^ first);
  }
  return differing;
}

// A record is named by the address just above it, and read downwards:
//
//   | word n-1 | ... | word 0 | hash | n |
//                                        record
//
// The code ends in at least one zero byte, so no record's words are a prefix of another's.
// `hash` is 0 until a compaction has needed it.

export const HEADER_BYTES: usize = shared.RECORD_HEADER_BYTES;

export function wordCount(record: usize): u32 {
  return load<u32>(record - WORD_BYTES);
}

/** The address just above the record's code. */
export function codeAddress(record: usize): usize {
  return record - HEADER_BYTES;
}

export function hashAddress(record: usize): usize {
  return record - HEADER_BYTES;
}

export class Records {
  @inline static writeHeader(record: usize, codeBytes: u32): void {
    store<u64>(record - HEADER_BYTES, (<u64>(codeBytes / 4 + 1)) << 32);
  }

  @inline static wordAt(record: usize, depth: u32): u32 {
    assert(depth < wordCount(record), "read past a record");
    return load<u32>(record - HEADER_BYTES - <usize>(depth + 1) * WORD_BYTES);
  }
}

export function recordBytes(record: usize): usize {
  return HEADER_BYTES + <usize>wordCount(record) * WORD_BYTES;
}

/** The size of the record for a code. */
export function recordBytesFor(codeBytes: u32): usize {
  return HEADER_BYTES + <usize>(codeBytes & ~3) + WORD_BYTES;
}

/** The low half of a slot of the index is its record's distance from the top, which survives a resize. */
export function recordOf(slot: usize, top: usize): usize {
  return top - <usize>load<u32>(slot);
}

/** Negative, zero or positive as `a` sorts before, with or after `b`. */
export function compareRecords(a: usize, b: usize): i32 {
  for (let depth: u32 = 0, count = wordCount(a); depth < count; depth++) {
    const left = Records.wordAt(a, depth);
    const right = Records.wordAt(b, depth);
    if (left != right) return left < right ? -1 : 1;
  }
  return 0;
}
