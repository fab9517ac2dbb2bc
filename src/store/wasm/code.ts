// The code of a path: its segments' codes end to end, then zeros. Codes sort as their paths do.
//
//   segment s     bytes   code
//   below 127     1       0xxxxxxx    s + 1, since a zero byte ends the path
//   below 2^14    2       10xxxxxx    s, most significant byte first
//   below 2^21    3       110xxxxx
//   below 2^28    4       1110xxxx
//   below 2^32    5       11110000
//
// In linear memory a code runs downwards; assembly/index.ts says why, and what holds it.

import { MAX_SEGMENTS, pathLength, readSegment, type Path } from "../../common/path.js";
import { memory } from "./kernel.js";

export const KEY_BYTES = 8;
export const RECORD_HEADER_BYTES = 8;

const MAX_SEGMENT_BYTES = 5;

/** Segments below this are narrow: one or two bytes. */
const NARROW_LIMIT = 0x4000;

/** The staged code: its length, and the two halves of its key if it fits one. */
export const staged = { bytes: 0, high: 0, low: 0 };

/** The staged code if it is longer. While one path is read into it, a nested call makes another. */
let longCode: DataView | undefined;

// Whether a narrow segment takes one byte or two is often a coin toss, so neither of these branches.
function narrowBits(segment: number): number {
  return 8 << ((126 - segment) >>> 31);
}

function narrowCode(segment: number): number {
  return segment + 1 + (((126 - segment) >> 31) & 0x7fff);
}

// A wide segment is a head, which holds the length marker, and then its low 16 bits.
function headBits(segment: number): number {
  return segment < 2 ** 21 ? 8 : segment < 2 ** 28 ? 16 : 24;
}

function headCode(segment: number): number {
  return (segment < 2 ** 21 ? 0xc0 : segment < 2 ** 28 ? 0xe000 : 0xf00000) | (segment >>> 16);
}

/** Checks `path` and stages its code. */
export function stage(call: string, path: Path): void {
  const length = pathLength(call, path);
  if (length > KEY_BYTES) return stageLong(call, path, length);

  // The code is shifted into `high` and `low` from the right, and aligned left at the end.
  let high = 0;
  let low = 0;
  let bits = 0;
  for (let i = 0; i < length; i++) {
    const segment = readSegment(call, path, i);
    if (segment < NARROW_LIMIT) {
      const width = narrowBits(segment);
      high = (high << width) | (low >>> -width);
      low = (low << width) | narrowCode(segment);
      bits += width;
    } else {
      const width = headBits(segment);
      high = (high << width) | (low >>> -width);
      low = (low << width) | headCode(segment);
      high = (high << 16) | (low >>> 16);
      low = (low << 16) | (segment & 0xffff);
      bits += width + 16;
    }
  }
  if (bits > 64) return stageLong(call, path, length);

  // Shift counts are taken modulo 32.
  staged.bytes = bits >> 3;
  staged.high = bits <= 32 ? low << -bits : (high << -bits) | ((low >>> 1) >>> (bits - 1));
  staged.low = bits <= 32 ? 0 : low << -bits;
}

function stageLong(call: string, path: Path, length: number): void {
  const code =
    longCode ?? new DataView(new ArrayBuffer(MAX_SEGMENTS * MAX_SEGMENT_BYTES + KEY_BYTES));
  longCode = undefined;
  let bytes = 0;
  for (let i = 0; i < length; i++) {
    const segment = readSegment(call, path, i);
    if (segment < NARROW_LIMIT) {
      const width = narrowBits(segment);
      code.setInt32(bytes, narrowCode(segment) << -width);
      bytes += width >> 3;
    } else {
      const width = headBits(segment);
      code.setInt32(bytes, headCode(segment) << -width);
      code.setUint16((bytes += width >> 3), segment);
      bytes += 2;
    }
  }
  code.setFloat64(bytes, 0);
  longCode = code;
  staged.bytes = bytes;
  // Getters may answer differently on this second reading, and leave a code that fits a key.
  staged.high = code.getInt32(0);
  staged.low = code.getInt32(4);
}

/** The size of the staged code as a record: a header, then whole words that end in a zero byte. */
export function stagedRecordBytes(): number {
  return RECORD_HEADER_BYTES + (staged.bytes & ~3) + 4;
}

/** Writes the staged code, long or short, as a record that ends at `top`. */
export function writeRecord(top: number): void {
  const view = memory;
  const wordCount = (staged.bytes >> 2) + 1;
  const first = top - RECORD_HEADER_BYTES - 4;
  view.setInt32(top - 4, wordCount, true);
  for (let word = 0; word < wordCount; word++) {
    const value =
      staged.bytes > KEY_BYTES ? longCode!.getInt32(4 * word) : [staged.high, staged.low, 0][word];
    view.setInt32(first - 4 * word, value, true);
  }
}

export function segmentBytes(segment: number): number {
  return (segment < NARROW_LIMIT ? narrowBits(segment) : headBits(segment) + 16) >> 3;
}

/** Decodes the segment just below `address`; -1 at the end of a path. */
export function segmentBelow(address: number): number {
  const window = memory.getInt32(address - 4, true);
  if (window >= 0) return (window >> 24) - 1;
  const bytes = Math.clz32(~window) + 1;
  if (bytes === MAX_SEGMENT_BYTES) return memory.getUint32(address - MAX_SEGMENT_BYTES, true);
  return (window << bytes) >>> (32 - 7 * bytes);
}

/** Decodes the path whose code runs down from `address`, and no lower than `floor`. */
export function pathBelow(address: number, floor: number): number[] {
  const path: number[] = [];
  for (
    let segment;
    address > floor && (segment = segmentBelow(address)) >= 0;
    address -= segmentBytes(segment)
  ) {
    path.push(segment);
  }
  return path;
}
