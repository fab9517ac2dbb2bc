// Prefix search: lists the distinct segments that follow a prefix, a frame at a time.
//
// A *frame* is a buffer with room for `room` segments. For `forExtensions`, frames lie on a stack
// that the facade manages, since a callback may start another query. When a frame is full, its
// cursor says where the next frame is to start. The cursor holds a key and positions, and never an
// address, because a callback may shrink the block before the next frame is asked for.
//
//   frame   | Cursor | segments ... |

import { PROBE, Windows, bitsOf, probeKey, windowBelow } from "./code";
import { KEY_BYTES, WORD_BYTES, codeAddress, keyAddress, keysBetween, recordOf } from "./layout";
import { bisect, seekRecord, sharePrefix, skipKeys, skipRecords } from "./search";
import { CURSOR_WORDS, STACK_WORDS } from "./shared";

export const STACK: usize = memory.data(STACK_WORDS * 4, 8);

/** What remains to be listed. */
@unmanaged
class Cursor {
  /** Keys up to this one have been listed. It starts with the prefix, unless that is too long for a key. */
  after: u64;
  prefixBytes: u32;
  record: u32;
  recordEnd: u32;
}

/** Sorts after every segment. */
const NONE: u64 = 1 << 32;

/** Where the last search ended. It may be stale, or another block's, so it is checked before use. */
let hint: usize = 0;

function addressInFrame(cursor: Cursor, position: u32): usize {
  assert(offsetof<Cursor>() == CURSOR_WORDS * 4, "the facade expects another cursor");
  return changetype<usize>(cursor) + offsetof<Cursor>() + <usize>position * WORD_BYTES;
}

/** The highest key that agrees with `key` on its first 1 to 8 `bytes`. */
function lastWithPrefix(key: u64, bytes: u32): u64 {
  return key | ((u64.MAX_VALUE >> 1) >> (8 * bytes - 1));
}

/** The first key above `bound`. */
function seek(start: usize, end: usize, bound: u64): usize {
  const usable = hint > start && hint <= end;
  if (usable && load<u64>(hint - KEY_BYTES) > bound) return (hint = bisect(start, hint, bound));
  return (hint = skipKeys(usable ? hint : start, end, bound));
}

/**
 * Fills a frame from keys alone: those above the key `high`:`low` that share its first 0 to 7
 * `bytes`. Most queries need only this function, so it calls no other unless it has many keys to
 * skip.
 */
export function listKeys(
  frame: usize,
  room: u32,
  start: usize,
  end: usize,
  high: u32,
  low: u32,
  bytes: u32,
): u32 {
  const cursor = changetype<Cursor>(frame);
  let after = ((<u64>high) << 32) | low;
  const lastKey = after | (u64.MAX_VALUE >> (8 * bytes));
  let next = seek(start, end, after);
  let count: u32 = 0;
  while (next < end && load<u64>(next) <= lastKey) {
    const window = load<u64>(next) << (8 * bytes);
    const width = Windows.segmentBytes(window);
    const shift = <u64>(64 - 8 * bytes - bitsOf(width));
    // The inner loop decodes by a shift and a subtraction. It ends at a key that repeats the segment
    // before it, or that has another prefix or another width.
    let segment = <u64>Windows.firstSegment(window);
    const zero = (load<u64>(next) >> shift) - segment;
    const limit = Windows.limitOf(width);
    const stop = next + min(end - next, <usize>(room - count) * KEY_BYTES);
    const first = next;
    let target = addressInFrame(cursor, count);
    store<u32>(target, <u32>segment);
    for (next += KEY_BYTES; next < stop; next += KEY_BYTES) {
      const following = (load<u64>(next) >> shift) - zero;
      if (following == segment || following >= limit) break;
      store<u32>((target += WORD_BYTES), <u32>(segment = following));
    }
    count += keysBetween(first, next);
    after = lastWithPrefix(load<u64>(next - KEY_BYTES), bytes + width);
    if (count == room) {
      cursor.after = after;
      cursor.prefixBytes = bytes;
      cursor.record = cursor.recordEnd = 0;
      break;
    }
    if (next < end && load<u64>(next) <= after) next = skipKeys(next, end, after);
  }
  return count;
}

/** Fills the first frame. The prefix is the key `high`:`low` if it fits one, and otherwise PROBE. */
export function listExtensions(
  frame: usize,
  room: u32,
  start: usize,
  index: usize,
  top: usize,
  recordCount: u32,
  high: u32,
  low: u32,
  bytes: u32,
): u32 {
  const cursor = changetype<Cursor>(frame);
  const key = ((<u64>high) << 32) | low;
  probeKey(high, low, bytes);
  const first = seekRecord(index, top, recordCount, PROBE);
  const found =
    first < recordCount && sharePrefix(PROBE, recordOf(keyAddress(index, first), top), bytes);
  cursor.after = bytes < <u32>KEY_BYTES ? key : u64.MAX_VALUE;
  cursor.prefixBytes = bytes;
  cursor.record = first;
  cursor.recordEnd = found ? skipRecords(index, top, recordCount, first, bytes) : first;
  return listMore(frame, room, start, index, top);
}

/** Fills the rest of a frame that has `count` segments, once only records are left. */
function listRecords(cursor: Cursor, count: u32, room: u32, index: usize, top: usize): u32 {
  const bytes = cursor.prefixBytes;
  const end = cursor.recordEnd;
  let next = cursor.record;
  for (let previous = NONE; next < end;) {
    const window = windowBelow(codeAddress(recordOf(keyAddress(index, next), top)) - bytes);
    const segment = <u64>Windows.firstSegment(window);
    if (segment == previous) {
      next = skipRecords(index, top, end, next, bytes + Windows.segmentBytes(window));
      continue;
    }
    if (count == room) break;
    store<u32>(addressInFrame(cursor, count++), <u32>(previous = segment));
    next++;
  }
  cursor.record = next;
  return count;
}

/** Fills the frame that follows a full one. Merges the keys' segments with the records'. */
export function listMore(frame: usize, room: u32, start: usize, index: usize, top: usize): u32 {
  const cursor = changetype<Cursor>(frame);
  const bytes = cursor.prefixBytes;
  if (cursor.record == cursor.recordEnd) {
    return listKeys(frame, room, start, index, <u32>(cursor.after >> 32), <u32>cursor.after, bytes);
  }

  const lastKey = cursor.after | (u64.MAX_VALUE >> (8 * bytes));
  let next = bytes < <u32>KEY_BYTES ? seek(start, index, cursor.after) : index;
  let count: u32 = 0;
  while (count < room) {
    next = skipKeys(next, index, cursor.after);
    if (next == index || load<u64>(next) > lastKey) {
      return listRecords(cursor, count, room, index, top);
    }
    const hasRecord = cursor.record < cursor.recordEnd;
    const inKey = load<u64>(next) << (8 * bytes);
    const inRecord = hasRecord
      ? windowBelow(codeAddress(recordOf(keyAddress(index, cursor.record), top)) - bytes)
      : 0;
    const keySegment = <u64>Windows.firstSegment(inKey);
    const recordSegment = hasRecord ? <u64>Windows.firstSegment(inRecord) : NONE;
    store<u32>(addressInFrame(cursor, count++), <u32>min(keySegment, recordSegment));
    if (keySegment <= recordSegment) {
      cursor.after = lastWithPrefix(load<u64>(next), bytes + Windows.segmentBytes(inKey));
    }
    if (recordSegment <= keySegment) {
      cursor.record = skipRecords(
        index,
        top,
        cursor.recordEnd,
        cursor.record,
        bytes + Windows.segmentBytes(inRecord),
      );
    }
  }
  return count;
}
