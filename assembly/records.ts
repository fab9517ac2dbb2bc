// Compaction of records. The key sort does the work, one 32-bit word at a time. Each slot of the
// index is sorted as a key whose high half is a word of its record. Slots that tie go on to the
// next word.

import { copyRecord } from "./code";
import { tryInsertion } from "./insertion";
import {
  KEY_BYTES,
  Records,
  WORD_BYTES,
  compareRecords,
  keyAddress,
  orderAddress,
  recordBytes,
  recordOf,
  wordCount,
} from "./layout";
import { skipKeys } from "./search";
import { sortKeys } from "./sort";

const HIGH_HALF: u64 = 0xffffffff00000000;

/** The order of a record that repeats another. */
const REPEAT: u32 = u32.MAX_VALUE;

/**
 * Numbers the records of the slots in [start, end) in sorted order, from `order` up, and returns the
 * next free number. The records agree on their first `depth` words. This recurses at most once for
 * each word, and the longest record has 321.
 */
function orderRecords(start: usize, end: usize, top: usize, depth: u32, order: u32): u32 {
  const first = recordOf(start, top);
  // Operators of one scope share many words, and repeats share all. Those words need no sort.
  for (let differing: u32 = 0; !differing; depth++) {
    if (end - start == KEY_BYTES || depth == wordCount(first)) {
      store<u32>(orderAddress(first), order);
      return order + 1;
    }
    for (let slot = start; slot < end; slot += KEY_BYTES) {
      const word = Records.wordAt(recordOf(slot, top), depth);
      store<u32>(slot, word, WORD_BYTES);
      differing |= word ^ load<u32>(start, WORD_BYTES);
    }
  }
  if (!tryInsertion(start, end)) sortKeys(start, end, HIGH_HALF);
  while (start < end) {
    const tieEnd = skipKeys(start + KEY_BYTES, end, load<u64>(start) | ~HIGH_HALF);
    order = orderRecords(start, tieEnd, top, depth, order);
    start = tieEnd;
  }
  return order;
}

/** Slides the numbered records up against `top`, and lists them in `index` in their order. */
function closeGaps(index: usize, top: usize, count: u32): usize {
  let target = top;
  for (let record = top; count; count--) {
    const bytes = recordBytes(record);
    const order = load<u32>(orderAddress(record));
    if (order != REPEAT) {
      store<u32>(keyAddress(index, order), top - target);
      if (target != record) copyRecord(target, record);
      target -= bytes;
    }
    record -= bytes;
  }
  return top - target;
}

/** Whether the index lists its `count` records, at least one, in strictly ascending order. */
function isAscending(index: usize, top: usize, count: u32): bool {
  let previous = recordOf(index, top);
  for (let slot = index + KEY_BYTES; slot < keyAddress(index, count); slot += KEY_BYTES) {
    const record = recordOf(slot, top);
    if (compareRecords(previous, record) >= 0) return false;
    previous = record;
  }
  return true;
}

/**
 * Collapses repeats among the `count` records below `top`, and writes their index. Returns how
 * many remain. It reports the bytes that those take in the spare high half of the first slot.
 */
export function compactRecords(index: usize, top: usize, count: u32): u32 {
  const end = keyAddress(index, count);
  let record = top;
  for (let slot = index; slot < end; slot += KEY_BYTES) {
    assert(record - recordBytes(record) >= end, "index overlaps records");
    store<u32>(slot, top - record);
    store<u32>(orderAddress(record), REPEAT);
    record -= recordBytes(record);
  }
  // Records are often in order already: a batch is, and so are the operators of a runtime that
  // walks them.
  if (isAscending(index, top, count)) {
    store<u32>(index, top - record, WORD_BYTES);
    return count;
  }
  const distinct = orderRecords(index, end, top, 0, 0);
  store<u32>(index, closeGaps(index, top, count), WORD_BYTES);
  if (!ASC_NO_ASSERT) assert(isAscending(index, top, distinct), "records out of order");
  return distinct;
}
