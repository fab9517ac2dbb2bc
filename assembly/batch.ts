// Orders a batch of segments, and drops its repeats, before any of them becomes a key.
//
// The batch comes a chunk at a time. Each chunk goes one of three ways:
//
//   in order   it stays as it is
//   dense      it is marked in a bitmap, which is read once the whole batch has come
//   sparse     it is radix-sorted by itself, and compaction merges it with the others

import { CHUNK, segmentAddress, segmentsBefore } from "./chunk";
import { SCRATCH, WORD_BYTES } from "./layout";
import { CHUNK_SEGMENTS } from "./shared";
import { MAX_DIGIT_BITS } from "./sort";

const BITMAP_BITS: u32 = 1 << 21;
const BITMAP: usize = memory.data(BITMAP_BITS / 8, 16);

/** A batch is dense if its segments are below this many times its length. */
const DENSITY: u32 = 32;

/** Only bits in [marksStart, marksEnd) may be set. Both are multiples of 64. */
let marksStart: u32 = 0;
let marksEnd: u32 = 0;

/** Up to this many segments are quicker to sort by insertion than by radix. */
const INSERTION_SEGMENTS: u32 = 24;

/** The sort moves segments between the chunk and the scratch, and keeps its counts beyond them. */
const COUNTS: usize = SCRATCH + CHUNK_SEGMENTS * 4;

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

function sortByInsertion(end: usize): void {
  for (let next = CHUNK + WORD_BYTES; next < end; next += WORD_BYTES) {
    const segment = load<u32>(next);
    let hole = next;
    for (; hole > CHUNK && load<u32>(hole - WORD_BYTES) > segment; hole -= WORD_BYTES) {
      store<u32>(hole, load<u32>(hole - WORD_BYTES));
    }
    store<u32>(hole, segment);
  }
}

function countFor(segment: u32, shift: u32, mask: u32): usize {
  return COUNTS + <usize>((segment >> shift) & mask) * WORD_BYTES;
}

/** One stable pass of the radix sort, over `bytes` of segments. */
function sortByDigit(source: usize, target: usize, bytes: usize, shift: u32, mask: u32): void {
  const countsBytes = <usize>(mask + 1) * WORD_BYTES;
  memory.fill(COUNTS, 0, countsBytes);
  for (let next = source; next < source + bytes; next += WORD_BYTES) {
    const count = countFor(load<u32>(next), shift, mask);
    store<usize>(count, load<usize>(count) + WORD_BYTES);
  }
  for (let count = COUNTS; count < COUNTS + countsBytes; count += WORD_BYTES) {
    const bucketBytes = load<usize>(count);
    store<usize>(count, target);
    target += bucketBytes;
  }
  for (let next = source; next < source + bytes; next += WORD_BYTES) {
    const segment = load<u32>(next);
    const cursor = countFor(segment, shift, mask);
    const place = load<usize>(cursor);
    store<u32>(place, segment);
    store<usize>(cursor, place + WORD_BYTES);
  }
}

/** Returns where the sorted segments are: in the chunk, or in the scratch. */
function sortByRadix(count: u32, union: u32): usize {
  const width: u32 = 32 - clz(union | 1);
  // No more than two buckets a segment, or the counts cost more than the pass.
  const widestDigit = min<u32>(MAX_DIGIT_BITS, 32 - clz(count));
  const passes = (width + widestDigit - 1) / widestDigit;
  const digitBits = (width + passes - 1) / passes;
  let source = CHUNK;
  for (let shift: u32 = 0; shift < width; shift += digitBits) {
    const target = source == CHUNK ? SCRATCH : CHUNK;
    sortByDigit(source, target, <usize>count * WORD_BYTES, shift, (1 << digitBits) - 1);
    source = target;
  }
  return source;
}

/** Copies `count` sorted segments to the chunk, without their repeats. Returns how many are left. */
function keepDistinct(source: usize, count: u32): u32 {
  let target = CHUNK;
  let previous = ~load<u32>(source);
  for (const end = source + <usize>count * WORD_BYTES; source < end; source += WORD_BYTES) {
    const segment = load<u32>(source);
    store<u32>(target, segment);
    target += usize(segment != previous) * WORD_BYTES;
    previous = segment;
  }
  return segmentsBefore(target);
}

/** Starts a batch. The one before may have been refused halfway, and have left marks. */
export function beginBatch(): void {
  if (marksStart < marksEnd) memory.fill(BITMAP + marksStart / 8, 0, (marksEnd - marksStart) / 8);
  marksStart = marksEnd = 0;
}

/**
 * Takes the chunk's `count` segments, at least one, of a batch of `batchLength`. Returns how many
 * it leaves there, strictly ascending: none if it has marked them for `takeMarked`.
 */
export function orderChunk(count: u32, batchLength: u32): u32 {
  const end = segmentAddress(count);
  if (isAscending(end)) return count;
  if (count <= INSERTION_SEGMENTS) {
    sortByInsertion(end);
    return keepDistinct(CHUNK, count);
  }
  const union = unionOfSegments(count);
  if (union >= BITMAP_BITS || union / DENSITY >= batchLength) {
    return keepDistinct(sortByRadix(count, union), count);
  }
  mark(end, union);
  return 0;
}

/** Moves the lowest marked segments to the chunk, ascending. Returns how many: 0 after the last. */
export function takeMarked(): u32 {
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
