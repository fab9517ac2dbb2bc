// Drops the repeats among records, without sorting them, by an exact hash table. The table lies in the
// scratch, or else in the room that is kept for the index, which has two places for each record. So
// this needs no allocation, and cannot fail.
//
//   place   | low bits of the hash | the record's distance from the top, plus 1 |     or 0 if free

import { openRoom } from "./append";
import { copyRecord } from "./code";
import { Hash } from "./hash";
import {
  KEY_BYTES,
  SCRATCH,
  SCRATCH_BYTES,
  WORD_BYTES,
  codeAddress,
  hashAddress,
  recordBytes,
} from "./layout";

/** A table has this many places for each record, if the scratch allows, so that few collide. */
const PLACES_PER_RECORD: u64 = 8;

/** Records are hashed this many at a time, and only then looked up, so that their look-ups overlap. */
const ROUND_RECORDS: u32 = 256;

/** Past this many bytes of records, `fetchAhead` pays. With two million, it saves a third of the time. */
const CACHED_BYTES: usize = 4 * 1024 * 1024;

/** A word for each record of a round. */
const AHEAD: usize = memory.data(ROUND_RECORDS * 4, 4);

class Table {
  /** The offset in the table at which the search for a hashed record starts. */
  @inline static placeOf(record: usize, tableBytes: usize): usize {
    return (<usize>((<u64>load<u32>(hashAddress(record)) * tableBytes) >> 32)) & ~(WORD_BYTES - 1);
  }
}

/**
 * Brings into the cache the places of a whole round, and the records that those name. Wasm has no
 * prefetch, but the misses of a short loop with no branch overlap.
 */
function fetchAhead(table: usize, tableBytes: usize, top: usize, record: usize, mask: u32): void {
  const end = AHEAD + <usize>ROUND_RECORDS * WORD_BYTES;
  for (let next = AHEAD; next < end; next += WORD_BYTES, record -= recordBytes(record)) {
    store<usize>(next, table + Table.placeOf(record, tableBytes));
  }
  for (let next = AHEAD; next < end; next += WORD_BYTES) {
    store<u32>(next, load<u32>(load<usize>(next)));
  }
  for (let next = AHEAD; next < end; next += WORD_BYTES) {
    store<u32>(next, load<u32>(codeAddress(top - (load<u32>(next) & mask)) - WORD_BYTES));
  }
}

/**
 * Collapses repeats among the `count` records in the `bytes` below `top`, and keeps their order.
 * Returns how many remain, and reports in ROOM where they end.
 */
export function dropRepeats(index: usize, top: usize, bytes: usize, count: u32): u32 {
  const roomyBytes = min(PLACES_PER_RECORD * count * WORD_BYTES, <u64>SCRATCH_BYTES);
  const tableBytes = max(<usize>roomyBytes, <usize>count * KEY_BYTES);
  const table = tableBytes <= SCRATCH_BYTES ? SCRATCH : index;
  const distanceBits = 32 - <u32>clz(bytes);
  memory.fill(table, 0, tableBytes);

  let target = top;
  let kept: u32 = 0;
  for (let record = top, roundEnd = top, position: u32 = 0; position < count;) {
    for (const last = min(count, position + ROUND_RECORDS); position < last; position++) {
      const floor = roundEnd - recordBytes(roundEnd);
      const hash = hashAddress(roundEnd);
      if (!load<u32>(hash)) store<u32>(hash, Hash.of(roundEnd, floor));
      roundEnd = floor;
    }
    if (bytes > CACHED_BYTES && position < count) {
      fetchAhead(table, tableBytes, top, record, (1 << distanceBits) - 1);
    }
    for (let floor: usize = 0; record > roundEnd; record = floor) {
      floor = record - recordBytes(record);
      const tag = load<u32>(hashAddress(record)) << distanceBits;
      let place = Table.placeOf(record, tableBytes);
      let found: u32;
      while ((found = load<u32>(table + place))) {
        found ^= tag;
        if (!(found >> distanceBits) && Hash.areEqual(record, floor, top + 1 - found)) break;
        place += WORD_BYTES;
        if (place == tableBytes) place = 0;
      }
      if (found) continue;
      store<u32>(table + place, tag | (<u32>(top + 1 - target)));
      if (target != record) copyRecord(target, record);
      target -= record - floor;
      kept++;
    }
  }
  openRoom(index, target);
  return kept;
}
