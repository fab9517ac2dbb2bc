// The code of a path: its segments' codes end to end, then zeros. Codes sort as their paths do.
//
//   segment s    bytes   code, most significant byte first
//   below 2^7    1       s + 1, since a zero byte ends the path
//   below 2^14   2       s + 0x9000
//   below 2^20   3       s + 0xd00000
//   below 2^28   4       s + 0xe0000000
//   below 2^32   5       (s + 0xf00000000) * 16, so that the four unused bits come last
//
// The facade has a second encoder, src/store/wasm/encoder.ts, so that the commonest keys need no
// call into Wasm.

import { HEADER_BYTES, KEY_BYTES, Records, WORD_BYTES, codeAddress, recordBytes } from "./layout";
import {
  BIAS_1,
  BIAS_2,
  LENGTH_BIAS,
  MAX_1,
  MAX_2,
  MAX_3,
  MAX_4,
  MAX_SEGMENT_BYTES,
  MAX_SEGMENTS,
} from "./shared";

/** The facade writes a path's segments here for `encodePath`. */
export const INPUT: usize = memory.data(MAX_SEGMENTS * 4, 4);

const PROBE_BYTES: usize = HEADER_BYTES + MAX_SEGMENTS * MAX_SEGMENT_BYTES + KEY_BYTES;

/** Room for one record outside any block, such as the prefix of a query or of a batch. */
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

/**
 * Encodes the `length` segments at INPUT as a record, and returns the code's length in bytes. The
 * eight bytes below the code become zeros.
 */
export function encodePath(record: usize, length: u32): u32 {
  const first = codeAddress(record) - KEY_BYTES;
  const end = INPUT + <usize>length * WORD_BYTES;
  let window = first;
  let next = INPUT;
  // The scopes of a real program nearly all have one-byte segments, which go four at a time.
  for (; next + 4 * WORD_BYTES <= end; next += 4 * WORD_BYTES, window -= 4) {
    const a = load<u32>(next);
    const b = load<u32>(next, WORD_BYTES);
    const c = load<u32>(next, 2 * WORD_BYTES);
    const d = load<u32>(next, 3 * WORD_BYTES);
    if ((a | b | c | d) > <u32>MAX_1) break;
    store<u32>(window, ((a << 24) | (b << 16) | (c << 8) | d) + BIAS_1 * 0x01010101, WORD_BYTES);
  }
  // Any other is written as eight bytes. The next segment overwrites those that are spare.
  for (; next < end; next += WORD_BYTES) {
    const segment = load<u32>(next);
    store<u64>(window, Format.codeFor(segment));
    window -= <usize>Format.of(segment).width;
  }
  store<u64>(window, 0);
  const bytes = <u32>(first - window);
  Records.writeHeader(record, bytes);
  return bytes;
}

/**
 * Makes PROBE the record of a prefix that the facade has encoded. One that fits a key comes as `high`
 * and `low`, and is padded to three words, like the shortest record. A longer one is in PROBE already.
 */
export function probeKey(high: u32, low: u32, bytes: u32): void {
  if (bytes > <u32>KEY_BYTES) return;
  store<u64>(codeAddress(PROBE) - KEY_BYTES, ((<u64>high) << 32) | low);
  store<u32>(codeAddress(PROBE) - KEY_BYTES - WORD_BYTES, 0);
  Records.writeHeader(PROBE, <u32>KEY_BYTES);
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

const DECODINGS: usize = memory.data(16 * 16, 16);

/** How to decode a segment. There is one for each value of a code's first four bits, its *marker*. */
@unmanaged
class Decoding {
  width: u32;
  shift: u32;
  bias: u32;

  @inline static of(window: u64): Decoding {
    return changetype<Decoding>(DECODINGS + <usize>(window >> 60) * 16);
  }
}

for (let marker: u32 = 0; marker < 16; marker++) {
  const width =
    marker < 3 + LENGTH_BIAS ? 1 + u32(marker >= (<u32>BIAS_2) >> 12) : marker - LENGTH_BIAS;
  const decoding = Decoding.of((<u64>marker) << 60);
  decoding.width = width;
  decoding.shift = 64 - bitsOf(width);
  decoding.bias = <u32>(Format.of(<u32>Windows.limitOf(width) - 1).term >> decoding.shift);
}

export class Windows {
  /** The length in bytes of the window's first segment. */
  @inline static segmentBytes(window: u64): u32 {
    return Decoding.of(window).width;
  }

  /**
   * Every segment of `width` is below this. A greater code that is decoded as if it had that width
   * gives this or more, which shows that it has another.
   */
  @inline static limitOf(width: u32): u64 {
    return (<u64>1) << (width <= 2 ? 7 * width : bitsOf(width) - 4);
  }

  @inline static firstSegment(window: u64): u32 {
    const decoding = Decoding.of(window);
    return <u32>(window >> decoding.shift) - decoding.bias;
  }
}

/** The segment whose code runs down from `address`. */
export function segmentBelow(address: usize): u32 {
  return Windows.firstSegment(windowBelow(address));
}

/** Decodes to `target` the code that runs down from `address`, above `floor`. Returns its length. */
export function decodePath(address: usize, floor: usize, target: usize): u32 {
  let length: u32 = 0;
  // A zero byte ends the code.
  for (let window: u64; address > floor && (window = windowBelow(address)) >> 56;) {
    store<u32>(target + WORD_BYTES * length++, Windows.firstSegment(window));
    address -= Windows.segmentBytes(window);
  }
  return length;
}
