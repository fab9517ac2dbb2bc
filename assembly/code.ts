// The code of a path: its segments' codes end to end, then zeros. Codes sort as their paths do.
//
//   segment s    bytes   code, most significant byte first
//   below 2^7    1       s + 1, since a zero byte ends the path
//   below 2^14   2       s + 0x9000
//   below 2^20   3       s + 0xd00000
//   below 2^28   4       s + 0xe0000000
//   below 2^32   5       (s + 0xf00000000) * 16, so that the four unused bits come last
//
// The facade has a second encoder, src/store/wasm/encoder.ts, so that a code of up to eight bytes
// needs no call into Wasm. Longer codes come from `encodePath`.

import {
  HEADER_BYTES,
  KEY_BYTES,
  WORD_BYTES,
  codeAddress,
  recordBytes,
  setWordCount,
} from "./layout";
import { BIAS_1, BIAS_2, LENGTH_BIAS, MAX_1, MAX_2, MAX_3, MAX_4, MAX_SEGMENTS } from "./shared";

const MAX_SEGMENT_BYTES = 5;

/** The facade writes a path's segments here for `encodePath`. */
export const INPUT: usize = memory.data(MAX_SEGMENTS * 4, 4);

const PROBE_BYTES: usize = HEADER_BYTES + MAX_SEGMENTS * MAX_SEGMENT_BYTES + KEY_BYTES;

/** The record that `encodePath` wrote last. A code of under eight bytes is padded with zeros to eight. */
export const PROBE: usize = memory.data(<i32>PROBE_BYTES, 8) + PROBE_BYTES;

/** The bits of a code of `width` bytes, without the four zeros that end the widest. */
export function bitsOf(width: u32): u32 {
  return min<u32>(8 * width, 36);
}

const FORMATS: usize = memory.data(33 * 32, 32);

/** How to encode a segment. There is one for each count of leading zeros, so a look-up needs no branch. */
@unmanaged
export class Format {
  factor: u64;
  term: u64;
  /** The length of the code in bytes. */
  width: u32;

  @inline static of(segment: u32): Format {
    return changetype<Format>(FORMATS + <usize>clz(segment) * 32);
  }

  /** The segment's code, in the highest bytes of a u64. */
  @inline static codeFor(segment: u32): u64 {
    const format = Format.of(segment);
    return <u64>segment * format.factor + format.term;
  }
}

for (let bits: u32 = 0; bits <= 32; bits++) {
  const segment = ((<i64>1) << bits) - 1;
  const width: u32 =
    1 + u32(segment > MAX_1) + u32(segment > MAX_2) + u32(segment > MAX_3) + u32(segment > MAX_4);
  const format = Format.of(<u32>segment);
  format.width = width;
  format.factor = (<u64>1) << (64 - bitsOf(width));
  if (width > 2) format.term = (<u64>(width + LENGTH_BIAS)) << 60;
  else format.term = format.factor * (width == 1 ? BIAS_1 : BIAS_2);
}

/** Encodes the `length` segments at INPUT as the record PROBE. Returns the code's length in bytes. */
export function encodePath(length: u32): u32 {
  // Each segment is written as eight bytes. The next segment overwrites those that are spare.
  const first = codeAddress(PROBE) - KEY_BYTES;
  let window = first;
  for (let next = INPUT, end = INPUT + <usize>length * WORD_BYTES; next < end; next += WORD_BYTES) {
    const segment = load<u32>(next);
    store<u64>(window, Format.codeFor(segment));
    window -= <usize>Format.of(segment).width;
  }
  store<u64>(window, 0);
  const bytes = <u32>(first - window);
  setWordCount(PROBE, bytes / 4 + 1);
  return bytes;
}

/** Makes PROBE the record of a code that fits a key. */
export function probeKey(key: u64, bytes: u32): void {
  store<u64>(codeAddress(PROBE) - KEY_BYTES, key);
  store<u32>(codeAddress(PROBE) - KEY_BYTES - WORD_BYTES, 0);
  setWordCount(PROBE, bytes / 4 + 1);
}

/**
 * Copies a record to `target`, which may overlap it from above. The word below the copy may be
 * overwritten. Records are a few words long, so a call to `memory.copy` costs more than this loop.
 */
export function copyRecord(target: usize, record: usize): void {
  for (const floor = record - recordBytes(record); record > floor; record -= KEY_BYTES) {
    store<u64>((target -= KEY_BYTES), windowBelow(record));
  }
}

// A *window* is eight bytes of a code, read as one u64, that begin at the start of a segment.

/** The window just below `address`. */
export function windowBelow(address: usize): u64 {
  return load<u64>(address - KEY_BYTES);
}

function isEnd(window: u64): bool {
  return !(window >> 56);
}

/** A code's first four bits are its *marker*. These are the least markers of two and of three bytes. */
const MARKER_2: u32 = BIAS_2 >> 12;
const MARKER_3: u32 = 3 + LENGTH_BIAS;

export class Windows {
  /** The length in bytes of the window's first segment. */
  @inline static segmentBytes(window: u64): u32 {
    const marker = <u32>(window >> 60);
    return marker < MARKER_3 ? 1 + u32(marker >= MARKER_2) : marker - LENGTH_BIAS;
  }

  /**
   * Every segment of `width` is below this. A greater code that is decoded as if it had that width
   * gives this or more, which shows that it has another.
   */
  @inline static limitOf(width: u32): u64 {
    return (<u64>1) << (width <= 2 ? 7 * width : bitsOf(width) - 4);
  }

  @inline static firstSegment(window: u64): u32 {
    const marker = <u32>(window >> 60);
    if (marker >= MARKER_3) return <u32>((window << 4) >> (68 - bitsOf(marker - LENGTH_BIAS)));
    return select(<u32>(window >> 56) - BIAS_1, <u32>(window >> 48) - BIAS_2, marker < MARKER_2);
  }
}

/** The segment whose code runs down from `address`. */
export function segmentBelow(address: usize): u32 {
  return Windows.firstSegment(windowBelow(address));
}

/** Decodes to `target` the code that runs down from `address`, above `floor`. Returns its length. */
export function decodePath(address: usize, floor: usize, target: usize): u32 {
  let length: u32 = 0;
  while (address > floor && !isEnd(windowBelow(address))) {
    store<u32>(target + WORD_BYTES * length++, segmentBelow(address));
    address -= Windows.segmentBytes(windowBelow(address));
  }
  return length;
}
