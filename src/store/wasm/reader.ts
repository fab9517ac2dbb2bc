// Queries on a compacted block. A callback may query again, grow the memory or trim the block, so
// nothing here holds a view, or the block's top, from one callback to the next. Trimming never moves
// the block's start.

import {
  CHUNK_SEGMENTS,
  CURSOR_WORDS,
  FRAME_SEGMENTS,
  KEY_BYTES,
  STACK_WORDS,
} from "../../../assembly/shared.js";
import type { Path, PathVisitor } from "../../common/path.js";
import { interrupted } from "../store.js";
import type { Block } from "./block.js";
import { encode, lastKey, packWord, segmentInKey } from "./encoder.js";
import { addresses, chunk, kernel, words } from "./kernel.js";

type Action = (segment: number) => void;

/** Up to this many keys are quicker to scan than to have the kernel search. */
const TINY_KEYS = 8;

/** Words of the kernel's stack that the queries in progress on this thread have taken. */
let stackWords = 0;

export function forExtensions(block: Block, prefix: Path, action: Action): void {
  const word = packWord(prefix);
  // A prefix of four bytes or more leaves the next segment outside a key's high half. A prefix that
  // could not be packed fails this test too.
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
  let count = listFirst(block, frame, FRAME_SEGMENTS, high, low, bytes);
  try {
    while (count > 0) {
      stackWords = below + CURSOR_WORDS + count;
      for (let at = (frame >> 2) + CURSOR_WORDS, end = at + count; at < end; at++) {
        action(words[at] >>> 0);
        if (block.generation !== generation) throw interrupted("forExtensions");
      }
      count = count < FRAME_SEGMENTS ? 0 : listMore(block, frame, FRAME_SEGMENTS);
    }
  } finally {
    stackWords = below;
  }
}

export function extensions(block: Block, prefix: Path): Uint32Array {
  const bytes = encode("extensions", prefix);
  block.ensureSorted();
  const frame = addresses.chunk - (CURSOR_WORDS << 2);
  let count = listFirst(block, frame, CHUNK_SEGMENTS, lastKey.high, lastKey.low, bytes);
  if (count < CHUNK_SEGMENTS) return chunk.slice(0, count);

  const segments = new Uint32Array(block.count);
  let length = 0;
  while (count > 0) {
    segments.set(chunk.subarray(0, count), length);
    length += count;
    count = count < CHUNK_SEGMENTS ? 0 : listMore(block, frame, CHUNK_SEGMENTS);
  }
  return length < segments.length ? segments.slice(0, length) : segments;
}

function listFirst(
  block: Block,
  frame: number,
  room: number,
  high: number,
  low: number,
  bytes: number,
): number {
  const start = block.firstWord << 2;
  const index = block.indexWord << 2;
  const { recordCount } = block;
  return recordCount === 0 && bytes < KEY_BYTES
    ? kernel.listKeys(frame, room, start, index, high, low, bytes)
    : kernel.listExtensions(
        frame,
        room,
        start,
        index,
        block.topByte,
        recordCount,
        high,
        low,
        bytes,
      );
}

function listMore(block: Block, frame: number, room: number): number {
  return kernel.listMore(frame, room, block.firstWord << 2, block.indexWord << 2, block.topByte);
}

export function forEachPath(block: Block, action: (path: number[]) => void): void {
  block.ensureSorted();
  const { generation, count } = block;
  for (let keysDone = 0, recordsDone = 0; keysDone + recordsDone < count;) {
    const end = listPaths(block, keysDone, recordsDone);
    keysDone = chunk[0];
    recordsDone = chunk[1];
    // Copied out first, since a callback may use the chunk.
    for (const path of pathsInChunk(end)) {
      action(path);
      if (block.generation !== generation) throw interrupted("forEachActive");
    }
  }
}

export function scanPaths(block: Block, visit: PathVisitor): void {
  block.ensureSorted();
  const source = chunk;
  for (source[0] = source[1] = 0; source[0] + source[1] < block.count;) {
    const end = listPaths(block, source[0], source[1]);
    for (let at = 2; at < end; at += 1 + source[at]) visit(source, at + 1, source[at]);
  }
}

/** Fills the chunk as assembly/paths.ts shows, and returns where its paths end. */
function listPaths(block: Block, keysDone: number, recordsDone: number): number {
  const { firstWord, indexWord, topByte, recordCount } = block;
  return kernel.listPaths(
    firstWord << 2,
    indexWord << 2,
    topByte,
    recordCount,
    keysDone,
    recordsDone,
  );
}

function pathsInChunk(end: number): number[][] {
  const paths: number[][] = [];
  const source = chunk;
  for (let at = 2; at < end;) {
    const path = Array<number>(source[at++]);
    for (let i = 0; i < path.length; i++) path[i] = source[at++];
    paths.push(path);
  }
  return paths;
}
