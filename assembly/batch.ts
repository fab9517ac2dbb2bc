// Drops the repeats of a long batch of small ids before any is stored.
//
// Such a batch comes a chunk at a time. A chunk whose ids are small for the batch's length is marked
// in a bitmap, which is read once the whole batch has come. The facade stores any other as it is.
//
// The bitmap cannot lie in the scratch, because a compaction may happen while it holds marks.

import { Bitmap, PLACES_PER_READ } from "./bitmap";
import { CHUNK, segmentAddress, segmentsBefore } from "./chunk";
import { MAX_PLACES_PER_ID, differingIdBits, endOfAscent } from "./ids";
import { CHUNK_SEGMENTS } from "./shared";

const BITMAP_PLACES: u32 = 1 << 21;
const BITMAP: usize = memory.data(BITMAP_PLACES / 8, 16);

/** Only places in [marksStart, marksEnd) may be marked. Both are whole reads. */
let marksStart: u32 = 0;
let marksEnd: u32 = 0;

/** The bits that are set in any of the chunk's first `count` ids, of which there is at least one. */
export function unionOfChunk(count: u32): u32 {
  return load<u32>(CHUNK) | differingIdBits(CHUNK, segmentAddress(count));
}

/** Starts a batch. The queue may have refused the last batch halfway, which leaves marks to clear. */
export function beginBatch(): void {
  if (marksStart < marksEnd) memory.fill(BITMAP + marksStart / 8, 0, (marksEnd - marksStart) / 8);
  marksStart = marksEnd = 0;
}

/** Marks the chunk's `count` ids, which are part of a batch of `batchLength`, if that pays. */
export function tryMarkChunk(count: u32, batchLength: u32): bool {
  const end = segmentAddress(count);
  if (endOfAscent(CHUNK, end) == end) return false;
  const union = unionOfChunk(count);
  if (union >= BITMAP_PLACES || union / MAX_PLACES_PER_ID >= batchLength) return false;
  marksEnd = max(marksEnd, (union | (PLACES_PER_READ - 1)) + 1);
  Bitmap.markIds(BITMAP, CHUNK, end, u32.MAX_VALUE);
  return true;
}

/** Moves the lowest marked ids to the chunk, ascending. Returns how many, or 0 if none is left. */
export function takeMarked(): u32 {
  const lastStart = segmentAddress(CHUNK_SEGMENTS - PLACES_PER_READ);
  let target = CHUNK;
  let place = marksStart;
  for (; place < marksEnd && target <= lastStart; place += PLACES_PER_READ) {
    target = Bitmap.takeIds(BITMAP, place, 0, target);
  }
  marksStart = place;
  return segmentsBefore(target);
}
