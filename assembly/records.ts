// Sorts distinct records, by writing their index. The key sort does the work, one 32-bit word at a
// time. Each slot of the index is sorted as a key whose high half is a word of its record. Slots that
// tie go on to the next word.

import { tryInsertion } from "./insertion";
import {
  KEY_BYTES,
  Records,
  WORD_BYTES,
  compareRecords,
  keyAddress,
  recordBytes,
  recordOf,
} from "./layout";
import { skipKeys } from "./search";
import { sortKeys } from "./sort";

const HIGH_HALF: u64 = 0xffffffff00000000;

/**
 * Sorts two or more slots, whose records agree on their first `depth` words. This recurses at most
 * once for each word, and the longest record has 321.
 */
export function sortSlots(start: usize, end: usize, top: usize, depth: u32): void {
  // Operators of one scope share many words. Those words need no sort.
  for (let differing: u32 = 0; !differing; depth++) {
    const first = Records.wordAt(recordOf(start, top), depth);
    for (let slot = start; slot < end; slot += KEY_BYTES) {
      const distance = load<u32>(slot);
      const word = Records.wordAt(top - distance, depth);
      store<u64>(slot, ((<u64>word) << 32) | distance);
      differing |= word ^ first;
    }
  }
  if (!tryInsertion(start, end)) sortKeys(start, end, HIGH_HALF);
  for (let next = start + KEY_BYTES; next < end; next += KEY_BYTES) {
    if (load<u32>(next, WORD_BYTES) != load<u32>(next - WORD_BYTES)) continue;
    const tieEnd = skipKeys(next, end, load<u64>(next) | ~HIGH_HALF);
    sortSlots(next - KEY_BYTES, tieEnd, top, depth);
    next = tieEnd;
  }
}

/**
 * Writes the index of the `count` records below `top`, if they lie in strictly ascending order. They
 * often do: those made from pieces do, and so do the operators of a runtime that walks them.
 */
export function indexIfAscending(index: usize, top: usize, count: u32): bool {
  store<u32>(index, 0);
  for (let record = top; --count;) {
    const next = record - recordBytes(record);
    if (compareRecords(record, next) >= 0) return false;
    store<u32>((index += KEY_BYTES), top - (record = next));
  }
  return true;
}

/** Writes the index of the `count` distinct records below `top`. */
export function sortRecords(index: usize, top: usize, count: u32): void {
  const end = keyAddress(index, count);
  for (let slot = index, record = top; slot < end; slot += KEY_BYTES) {
    assert(record - recordBytes(record) >= end, "index overlaps records");
    store<u32>(slot, top - record);
    record -= recordBytes(record);
  }
  if (count > 1) sortSlots(index, end, top, 0);
  for (let slot = index + KEY_BYTES; !ASC_NO_ASSERT && slot < end; slot += KEY_BYTES) {
    const order = compareRecords(recordOf(slot - KEY_BYTES, top), recordOf(slot, top));
    assert(order < 0, "records out of order");
  }
}
