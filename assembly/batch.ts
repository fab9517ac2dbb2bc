// Prepares a batch of segments to be stored under one prefix.
//
// The batch comes a chunk at a time. Each chunk goes the first of these ways that suits it:
//
//   in order        it stays as it is
//   small values    it is marked in a bitmap, which is read once the whole batch has come
//   all fit keys    it stays as it is, and the next compaction sorts it with the other keys
//   any other       it is sorted now, since keys and each size of record are written separately

import { CHUNK, segmentAddress, segmentsBefore } from "./chunk";
import { Format } from "./code";
import { KEY_BYTES, WORD_BYTES, keyAddress, keysBetween } from "./layout";
import { CHUNK_SEGMENTS } from "./shared";
import { sortKeys } from "./sort";

const BITMAP_BITS: u32 = 1 << 21;
const BITMAP: usize = memory.data(BITMAP_BITS / 8, 16);

/** A chunk is marked only if the bitmap needs fewer bits than this for each segment of the batch. */
const MAX_BITS_PER_SEGMENT: u32 = 32;

/** Only bits in [marksStart, marksEnd) may be set. Both are multiples of 64. */
let marksStart: u32 = 0;
let marksEnd: u32 = 0;

let isSorted = false;

/** Whether the segments that `prepareChunk` or `takeMarked` left in the chunk ascend strictly. */
export function isChunkSorted(): bool {
  return isSorted;
}

/** The bits that are set in any of the chunk's first `count` segments. */
export function unionOfSegments(count: u32): u32 {
  let union: u64 = count & 1 ? load<u32>(segmentAddress(count - 1)) : 0;
  for (let next = CHUNK, end = segmentAddress(count & ~1); next < end; next += 2 * WORD_BYTES) {
    union |= load<u64>(next);
  }
  return <u32>(union | (union >> 32));
}

function isAscending(end: usize): bool {
  let next = CHUNK + WORD_BYTES;
  while (next < end && load<u32>(next - WORD_BYTES) < load<u32>(next)) next += WORD_BYTES;
  return next >= end;
}

function mark(end: usize, union: u32): void {
  marksEnd = max(marksEnd, (union | 63) + 1);
  for (let next = CHUNK; next < end; next += WORD_BYTES) {
    const segment = load<u32>(next);
    const word = BITMAP + <usize>(segment >> 5) * WORD_BYTES;
    store<u32>(word, load<u32>(word) | (1 << segment));
  }
}

/** Widens the segments to u64 where they lie, sorts those, and narrows them. Returns how many remain. */
function sortChunk(count: u32): u32 {
  for (let position = count; position--;) {
    store<u64>(keyAddress(CHUNK, position), load<u32>(segmentAddress(position)));
  }
  count = keysBetween(CHUNK, sortKeys(CHUNK, keyAddress(CHUNK, count), u64.MAX_VALUE));
  for (let position: u32 = 0; position < count; position++) {
    store<u32>(segmentAddress(position), load<u32>(keyAddress(CHUNK, position)));
  }
  return count;
}

/** Starts a batch. The queue may have refused the last batch halfway, which leaves marks to clear. */
export function beginBatch(): void {
  if (marksStart < marksEnd) memory.fill(BITMAP + marksStart / 8, 0, (marksEnd - marksStart) / 8);
  marksStart = marksEnd = 0;
}

/**
 * Prepares the `count` segments in the chunk, which are part of a batch of `batchLength`. Returns how
 * many are left in the chunk to be stored. That is 0 if they have been marked, for `takeMarked`.
 */
export function prepareChunk(count: u32, batchLength: u32, prefixBytes: u32): u32 {
  const end = segmentAddress(count);
  if ((isSorted = isAscending(end))) return count;
  const union = unionOfSegments(count);
  if (union < BITMAP_BITS && union / MAX_BITS_PER_SEGMENT < batchLength) {
    mark(end, union);
    return 0;
  }
  isSorted = prefixBytes + Format.of(union).width > <u32>KEY_BYTES;
  return isSorted ? sortChunk(count) : count;
}

/** Moves the lowest marked segments to the chunk, ascending. Returns how many, or 0 if none is left. */
export function takeMarked(): u32 {
  isSorted = true;
  let target = CHUNK;
  let base = marksStart;
  for (; base < marksEnd && target <= segmentAddress(CHUNK_SEGMENTS - 64); base += 64) {
    for (let bits = load<u64>(BITMAP + base / 8); bits; bits &= bits - 1) {
      store<u32>(target, base + <u32>ctz(bits));
      target += WORD_BYTES;
    }
    store<u64>(BITMAP + base / 8, 0);
  }
  marksStart = base;
  return segmentsBefore(target);
}
