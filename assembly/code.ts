// The code of a path: its segments' codes end to end, then zeros. Codes sort as their paths do.
//
//   segment s    bytes   code, most significant byte first
//   below 2^7    1       s + 1, since a zero byte ends the path
//   below 2^14   2       s + 0x9000
//   below 2^20   3       s + 0xd00000
//   below 2^28   4       s + 0xe0000000
//   below 2^32   5       s + 0xf000000000
//
// The facade has a second encoder, which spares the usual path a call into Wasm
// (src/store/wasm/encoder.ts). Every other path comes through `encodePath`.

import { HEADER_BYTES, KEY_BYTES, WORD_BYTES, codeOf, recordBytes, setWordCount } from "./layout";
import { BIAS_1, BIAS_2, LENGTH_BIAS, MAX_1, MAX_2, MAX_3, MAX_4, MAX_SEGMENTS } from "./shared";

const MAX_SEGMENT_BYTES = 5;

/** The facade writes a path's segments here for `encodePath`. */
export const INPUT: usize = memory.data(MAX_SEGMENTS * 4, 4);

const PROBE_BYTES: usize = HEADER_BYTES + MAX_SEGMENTS * MAX_SEGMENT_BYTES + KEY_BYTES;

/** The record that `encodePath` wrote last. Its first eight code bytes are valid however short it is. */
export const PROBE: usize = memory.data(<i32>PROBE_BYTES, 8) + PROBE_BYTES;

/** The length in bytes of a segment's code. */
export function widthOf(segment: u32): u32 {
  if (segment <= <u32>MAX_2) return 2 - u32(segment <= <u32>MAX_1);
  return segment <= <u32>MAX_3 ? 3 : segment <= <u32>MAX_4 ? 4 : 5;
}

/** What a segment gains to become a code of `width` bytes. */
export function biasOf(width: u32): u64 {
  if (width <= 2) return select<u64>(BIAS_1, BIAS_2, width == 1);
  return (<u64>(width + LENGTH_BIAS)) << (8 * width - 4);
}

/** The code of a segment of `width`, at the start of a window. */
function alignedCode(segment: u32, width: u32): u64 {
  return (<u64>segment + biasOf(width)) << (64 - 8 * width);
}

/** Encodes the `length` segments at INPUT as the record PROBE. Returns the code's length in bytes. */
export function encodePath(length: u32): u32 {
  // Each store writes a whole window, whose spare bytes the next one overwrites.
  const first = codeOf(PROBE) - KEY_BYTES;
  let window = first;
  for (let next = INPUT, end = INPUT + <usize>length * WORD_BYTES; next < end; next += WORD_BYTES) {
    const segment = <u64>load<u32>(next);
    if (segment <= <u64>MAX_2) {
      // One byte or two is often a coin toss, so this does not branch.
      const isShort = segment <= <u64>MAX_1;
      store<u64>(window, select((segment + BIAS_1) << 56, (segment + BIAS_2) << 48, isShort));
      window -= 2 - usize(isShort);
    } else {
      const width = widthOf(<u32>segment);
      store<u64>(window, alignedCode(<u32>segment, width));
      window -= <usize>width;
    }
  }
  store<u64>(window, 0);
  const bytes = <u32>(first - window);
  setWordCount(PROBE, bytes / 4 + 1);
  return bytes;
}

/** Makes PROBE the record of a code that fits a key. */
export function probeKey(key: u64, bytes: u32): void {
  store<u64>(codeOf(PROBE) - KEY_BYTES, key);
  store<u32>(codeOf(PROBE) - KEY_BYTES - WORD_BYTES, 0);
  setWordCount(PROBE, bytes / 4 + 1);
}

/**
 * Copies a record to another place, or to a higher one that overlaps it, and may overwrite the
 * word below. Records are a few words long: a call to `memory.copy` costs more than this loop.
 */
export function copyRecord(target: usize, record: usize): void {
  for (const floor = record - recordBytes(record); record > floor; record -= KEY_BYTES) {
    store<u64>((target -= KEY_BYTES), windowBelow(record));
  }
}

// A window is eight bytes of a code, from the start of a segment.

/** The window just below `address`. */
export function windowBelow(address: usize): u64 {
  return load<u64>(address - KEY_BYTES);
}

function isEnd(window: u64): bool {
  return !(window >> 56);
}

/** The first four bits of a two-byte code are at least this, and of a longer one at least that. */
const MARKER_2: u32 = BIAS_2 >> 12;
const MARKER_3: u32 = 3 + LENGTH_BIAS;

export class Windows {
  /** The length in bytes of the window's first segment. */
  @inline static segmentBytes(window: u64): u32 {
    const marker = <u32>(window >> 60);
    return marker < MARKER_3 ? 1 + u32(marker >= MARKER_2) : marker - LENGTH_BIAS;
  }

  /** Segments of `width` are below this. Read as if of that width, every later code is not. */
  @inline static limitOf(width: u32): u64 {
    return (<u64>1) << (width <= 2 ? 7 * width : 8 * width - 4);
  }

  @inline static firstSegment(window: u64): u32 {
    const marker = <u32>(window >> 60);
    if (marker >= MARKER_3) return <u32>((window << 4) >> (68 - 8 * Windows.segmentBytes(window)));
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
