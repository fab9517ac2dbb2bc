// Turns paths into the codes of assembly/code.ts. The kernel can encode any path, but a call and a copy
// of the segments would make small steps a third slower. So JavaScript encodes two common cases: a path
// that fits a key, and one more segment after a prefix's `Code`.
//
// An `Activator` encodes its path only once, and keeps the `Code`.

import {
  BIAS_1,
  BIAS_2,
  KEY_BYTES,
  LENGTH_BIAS,
  MAX_1,
  MAX_2,
  MAX_3,
  MAX_4,
  RECORD_HEADER_BYTES,
  WORD_BYTES,
} from "../../../assembly/shared.js";
import { copyPath, readPath, type Path } from "../../common/path.js";
import { isIntegerArray, lengthOf } from "../../common/typed-arrays.js";
import { addresses, input, kernel, words } from "./kernel.js";

/** A path's code, cut into 32-bit words. */
export interface Code {
  readonly bytes: number;
  /** The first two words, which are the halves of a key if the code fits one. */
  readonly high: number;
  readonly low: number;
  readonly laterWords: readonly number[];
}

const NO_WORDS: readonly number[] = [];

/** The first eight bytes of the code that was made last. */
export const lastKey = { high: 0, low: 0 };

/** The length of a typed path, or else -1. An empty one gets -1 too, since it may be detached. */
export function lengthIfTyped(path: unknown): number {
  return (isIntegerArray(path) && lengthOf(path)) || -1;
}

/** Returns the code of a few small segments, aligned right, or else -1, which is no code. */
export function packWord(path: Path): number {
  if (!Array.isArray(path)) return -1;
  const { length } = path;
  if (length >>> 0 !== length || length > WORD_BYTES) return -1;
  let word = 0;
  for (let i = 0; i < length; i++) {
    const segment: unknown = path[i];
    if (typeof segment !== "number") return -1;
    if ((segment & MAX_1) === segment && word >>> 24 === 0) word = (word << 8) | (segment + BIAS_1);
    else if ((segment & MAX_2) === segment && word >>> 16 === 0)
      word = (word << 16) | (segment + BIAS_2);
    else return -1;
  }
  return word;
}

/**
 * If `path` is valid and makes a key, puts that in {@link lastKey} and returns its bytes. Else -1. The
 * caller reads `length`: a choice between two ways to read it, made here, costs an activation a tenth.
 */
export function packKey(path: Path, length: number): number {
  if (length >>> 0 !== length || length > KEY_BYTES) return -1;
  // Shifting in from the left, last segment first, leaves the code aligned.
  let high = 0;
  let low = 0;
  let bytes = length;
  for (let i = length - 1; i >= 0; i--) {
    const segment: unknown = path[i];
    if (typeof segment !== "number") return -1;
    if ((segment & MAX_1) === segment) {
      low = (low >>> 8) | (high << 24);
      high = (high >>> 8) | ((segment + BIAS_1) << 24);
    } else if ((segment & MAX_2) === segment && ++bytes <= KEY_BYTES) {
      low = (low >>> 16) | (high << 16);
      high = (high >>> 16) | ((segment + BIAS_2) << 16);
    } else if ((segment & MAX_3) === segment && (bytes += 2) <= KEY_BYTES) {
      low = (low >>> 24) | (high << 8);
      high = (high >>> 24) | tailOf(segment, 3);
    } else if ((segment & MAX_4) === segment && (bytes += 3) <= KEY_BYTES) {
      low = high;
      high = tailOf(segment, 4);
    } else if (segment >>> 0 === segment && (bytes += 4) <= KEY_BYTES) {
      low = (segment << 28) | (high >>> 8);
      high = ((5 + LENGTH_BIAS) << 28) | (segment >>> 4);
    } else return -1;
  }
  lastKey.high = high;
  lastKey.low = low;
  return bytes;
}

/** Checks `path`, copies it to the kernel's input, and returns its length. */
export function readInput(call: string, path: Path): number {
  const view = input;
  const length = readPath(call, path, view);
  // A getter has grown the memory, which detached `view`. Start again with a copy, which has no
  // getters.
  return view === input ? length : readInput(call, copyPath(call, path));
}

/** As `encode`, for the kernel's input. */
export function encodeInput(length: number): number {
  const bytes = kernel.encodePath(addresses.probe, length);
  lastKey.high = probeWord(0);
  lastKey.low = probeWord(1);
  return bytes;
}

/**
 * Checks and encodes `path`, and returns the length of its code in bytes. The code starts in
 * {@link lastKey}. One of more than eight bytes is whole in the kernel's probe.
 */
export function encode(call: string, path: Path): number {
  const bytes = packKey(path, Array.isArray(path) ? path.length : lengthIfTyped(path));
  return bytes >= 0 ? bytes : encodeInput(readInput(call, path));
}

function probeWord(position: number): number {
  return words[((addresses.probe - RECORD_HEADER_BYTES) >> 2) - 1 - position];
}

export function codeOf(path: readonly number[]): Code {
  return lastCode(encode("activate", path));
}

/** Copies out the code that `encode` made last, which has `bytes`. */
export function lastCode(bytes: number): Code {
  const laterWords =
    bytes > KEY_BYTES
      ? Array.from({ length: (bytes - KEY_BYTES + 3) >> 2 }, (_, i) => probeWord(2 + i))
      : NO_WORDS;
  return { bytes, high: lastKey.high, low: lastKey.low, laterWords };
}

/**
 * The code of the first `length` of these segments, which come as signed integers. Written out in its
 * caller, this slow route would use up what V8 is willing to inline of the fast one.
 */
export function codeOfSegments(length: number, a: number, b: number, c: number): Code {
  return codeOf([a >>> 0, b >>> 0, c >>> 0].slice(0, length));
}

/** A key as a code, its padding included. It can be stored, but not extended. */
export function keyCode(high: number, low: number): Code {
  return { bytes: KEY_BYTES, high, low, laterWords: NO_WORDS };
}

// A *tail* is the code of one more segment after a prefix, aligned left in a word.

/** The length in bytes of a segment's code. */
export function widthOf(segment: number): number {
  if (segment <= MAX_2) return segment <= MAX_1 ? 1 : 2;
  return segment <= MAX_3 ? 3 : segment <= MAX_4 ? 4 : 5;
}

/** The tail for a segment whose `width` is at most 4. */
export function tailOf(segment: number, width: number): number {
  if (width <= 2) return width === 1 ? (segment + BIAS_1) << 24 : (segment + BIAS_2) << 16;
  return ((width + LENGTH_BIAS) << 28) | (segment << (32 - 8 * width));
}

/** The high half of the key of an extension that fits one. */
export function highWith({ bytes, high }: Code, tail: number): number {
  return bytes < WORD_BYTES ? high | (tail >>> (8 * bytes)) : high;
}

export function lowWith({ bytes, low }: Code, tail: number): number {
  return bytes < WORD_BYTES ? (tail << 1) << (31 - 8 * bytes) : low | (tail >>> (8 * bytes - 32));
}

/** A path's whole key, if that fits 32 bits. Otherwise its prefix, to which a tail must be added. */
export type KeyOrPrefix = number | Code;

export function extensionOf(prefix: Code, segment: number): KeyOrPrefix {
  const width = widthOf(segment);
  return prefix.bytes + width > WORD_BYTES ? prefix : highWith(prefix, tailOf(segment, width));
}

/** The size of a record for a code: a header, then whole words that end in a zero byte. */
export function recordBytesFor(codeBytes: number): number {
  return RECORD_HEADER_BYTES + (codeBytes & ~3) + WORD_BYTES;
}

/** What a code takes in a block: a key; or a record, and its slot in the index. */
export function entryBytes(codeBytes: number): number {
  return KEY_BYTES + (codeBytes > KEY_BYTES ? recordBytesFor(codeBytes) : 0);
}

/** Writes the record of an extension of `codeBytes` in all, downwards from below `topWord`. */
export function writeRecord(topWord: number, code: Code, tail: number, codeBytes: number): void {
  const memory = words;
  const { laterWords } = code;
  const wordCount = (codeBytes >> 2) + 1;
  const firstWord = topWord - 1 - (RECORD_HEADER_BYTES >> 2);
  memory[topWord - 1] = wordCount;
  memory[topWord - 2] = 0; // The hash, which a compaction fills in.
  memory[firstWord] = code.high;
  memory[firstWord - 1] = code.low;
  for (let i = 2; i < wordCount; i++) {
    memory[firstWord - i] = i - 2 < laterWords.length ? laterWords[i - 2] : 0;
  }
  const tailWord = firstWord - (code.bytes >> 2);
  const bits = (code.bytes & 3) << 3;
  const overflow = (tail << 1) << (31 - bits);
  memory[tailWord] |= tail >>> bits;
  if (overflow !== 0) memory[tailWord - 1] = overflow;
}

/** The segment that starts `bytes` into the key at `atWord`, or -1 if the key ends there. */
export function segmentInKey(atWord: number, bytes: number): number {
  const short = ((words[atWord | 1] << (bytes << 3)) >>> 24) - BIAS_1;
  return short <= MAX_1 ? short : kernel.segmentBelow((atWord << 2) + KEY_BYTES - bytes) >>> 0;
}
