// Compaction of records. The key sort does the work, one word at a time: each index entry carries
// a word of its record in its high half, and entries that tie go on to the next word.

import { copyRecord } from "./code";
import { tryInsertion } from "./insertion";
import {
  KEY_BYTES,
  Records,
  WORD_BYTES,
  compareRecords,
  keyAddress,
  rankAddress,
  recordBytes,
  recordOf,
  wordCount,
} from "./layout";
import { skipKeys } from "./search";
import { sortKeys } from "./sort";

const HIGH_HALF: u64 = 0xffffffff00000000;

/** The rank of a record that repeats another. */
const REPEAT: u32 = u32.MAX_VALUE;

/**
 * Ranks the records of the entries in [start, end), which agree on their first `depth` words,
 * from `rank` up. Returns the next free rank. Recurses at most once a word: 321 deep.
 */
function rankRecords(start: usize, end: usize, top: usize, depth: u32, rank: u32): u32 {
  const first = recordOf(start, top);
  // Operators of one scope share many words, and repeats share all. Those words need no sort.
  for (let differing: u32 = 0; !differing; depth++) {
    if (end - start == KEY_BYTES || depth == wordCount(first)) {
      store<u32>(rankAddress(first), rank);
      return rank + 1;
    }
    for (let entry = start; entry < end; entry += KEY_BYTES) {
      const word = Records.wordAt(recordOf(entry, top), depth);
      store<u32>(entry, word, WORD_BYTES);
      differing |= word ^ load<u32>(start, WORD_BYTES);
    }
  }
  if (!tryInsertion(start, end)) sortKeys(start, end, HIGH_HALF);
  while (start < end) {
    const tieEnd = skipKeys(start + KEY_BYTES, end, load<u64>(start) | ~HIGH_HALF);
    rank = rankRecords(start, tieEnd, top, depth, rank);
    start = tieEnd;
  }
  return rank;
}

/** Slides the ranked records up against `top`, and lists them in `index` by rank. */
function sweep(index: usize, top: usize, count: u32): usize {
  let target = top;
  for (let record = top; count; count--) {
    const bytes = recordBytes(record);
    const rank = load<u32>(rankAddress(record));
    if (rank != REPEAT) {
      store<u32>(keyAddress(index, rank), top - target);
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
  for (let entry = index + KEY_BYTES; entry < keyAddress(index, count); entry += KEY_BYTES) {
    const record = recordOf(entry, top);
    if (compareRecords(previous, record) >= 0) return false;
    previous = record;
  }
  return true;
}

/**
 * Collapses repeats among the `count` records below `top`, and writes their index. Returns how
 * many remain. The first entry's high half, now spare, reports the bytes that they take.
 */
export function compactRecords(index: usize, top: usize, count: u32): u32 {
  const end = keyAddress(index, count);
  let record = top;
  for (let entry = index; entry < end; entry += KEY_BYTES) {
    assert(record - recordBytes(record) >= end, "index overlaps records");
    store<u32>(entry, top - record);
    store<u32>(rankAddress(record), REPEAT);
    record -= recordBytes(record);
  }
  // A batch comes in order, and so do the operators of a runtime that walks them.
  if (isAscending(index, top, count)) {
    store<u32>(index, top - record, WORD_BYTES);
    return count;
  }
  const distinct = rankRecords(index, end, top, 0, 0);
  store<u32>(index, sweep(index, top, count), WORD_BYTES);
  if (!ASC_NO_ASSERT) assert(isAscending(index, top, distinct), "records out of order");
  return distinct;
}
