// Queries on a compacted block. A callback may query again, grow the memory or trim the block, so
// nothing here holds a view, or the block's top, from one callback to the next.

import {
  CURSOR_WORDS,
  FRAME_SEGMENTS,
  KEY_BYTES,
  RECORD_HEADER_BYTES,
  STACK_WORDS,
} from "../../../assembly/shared.js";
import { comparePaths, type Path } from "../../common/path.js";
import { interrupted } from "../store.js";
import type { Block } from "./block.js";
import { encode, lastKey, packWord, segmentInKey } from "./encoder.js";
import { addresses, kernel, words } from "./kernel.js";

type Action = (segment: number) => void;

/** Up to this many keys are quicker to scan than to have the kernel search. */
const TINY_KEYS = 8;

/** Words of the kernel's stack that the queries in progress on this thread have taken. */
let stackWords = 0;

export function forExtensions(block: Block, prefix: Path, action: Action): void {
  const word = packWord(prefix);
  // A prefix of four bytes or more leaves the next segment outside a key's high half.
  if (word >>> 24 !== 0) return searchAnyPrefix(block, prefix, action);
  block.ensureSorted();
  const { firstWord, indexWord, generation } = block;
  const bits = 32 - (Math.clz32(word) & 56);
  const high = word << -bits;
  if (indexWord - firstWord > 2 * TINY_KEYS || block.recordCount > 0) {
    return search(block, high, 0, bits >> 3, action);
  }

  // A few keys and a short prefix: the high halves tell all, with no call into Wasm.
  const mask = ~(-1 >>> bits);
  for (let at = firstWord, last = -1; at < indexWord; at += 2) {
    if ((words[at | 1] & mask) !== high) continue;
    const segment = segmentInKey(at, bits >> 3);
    if (segment === last) continue;
    action((last = segment));
    if (block.generation !== generation) throw interrupted("forExtensions");
  }
}

function searchAnyPrefix(block: Block, prefix: Path, action: Action): void {
  const bytes = encode("forExtensions", prefix);
  block.ensureSorted();
  search(block, lastKey.high, lastKey.low, bytes, action);
}

function search(block: Block, high: number, low: number, bytes: number, action: Action): void {
  const below = stackWords;
  if (below > STACK_WORDS - CURSOR_WORDS - FRAME_SEGMENTS) {
    throw new RangeError("forExtensions: callbacks are nested too deeply");
  }
  const frame = addresses.stack + (below << 2);
  const { generation } = block;
  let count =
    block.recordCount === 0 && bytes < KEY_BYTES
      ? kernel.listKeys(frame, block.firstWord << 2, block.indexWord << 2, high, low, bytes)
      : listFirst(block, frame, high, low, bytes);
  try {
    while (count > 0) {
      stackWords = below + CURSOR_WORDS + count;
      for (let at = (frame >> 2) + CURSOR_WORDS, end = at + count; at < end; at++) {
        action(words[at] >>> 0);
        if (block.generation !== generation) throw interrupted("forExtensions");
      }
      count = count < FRAME_SEGMENTS ? 0 : listMore(block, frame);
    }
  } finally {
    stackWords = below;
  }
}

function listFirst(block: Block, frame: number, high: number, low: number, bytes: number): number {
  const { firstWord, indexWord, topByte, recordCount } = block;
  const [start, index] = [firstWord << 2, indexWord << 2];
  return kernel.listExtensions(frame, start, index, topByte, recordCount, high, low, bytes);
}

function listMore(block: Block, frame: number): number {
  return kernel.listMore(frame, block.firstWord << 2, block.indexWord << 2, block.topByte);
}

export function forEachPath(block: Block, action: (path: number[]) => void): void {
  block.ensureSorted();
  const { generation } = block;
  let keys = 0;
  let records = 0;
  let key = keyPath(block, keys);
  let record = recordPath(block, records);
  for (let path; (path = key && (!record || comparePaths(key, record) < 0) ? key : record);) {
    if (path === key) key = keyPath(block, ++keys);
    else record = recordPath(block, ++records);
    action(path);
    if (block.generation !== generation) throw interrupted("forEachActive");
  }
}

function keyPath(block: Block, position: number): number[] | undefined {
  const key = (block.firstWord << 2) + position * KEY_BYTES;
  return key < block.indexWord << 2 ? decode(key + KEY_BYTES, key) : undefined;
}

function recordPath(block: Block, position: number): number[] | undefined {
  if (position === block.recordCount) return undefined;
  return decode(block.topByte - words[block.indexWord + 2 * position] - RECORD_HEADER_BYTES, 0);
}

function decode(address: number, floor: number): number[] {
  const length = kernel.decodePath(address, floor);
  const output = addresses.output >> 2;
  const path = Array<number>(length);
  for (let i = 0; i < length; i++) path[i] = words[output + i] >>> 0;
  return path;
}
