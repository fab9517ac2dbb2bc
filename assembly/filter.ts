// Drops most repeats before they reach the sort. A hash table remembers where each key was last
// kept. It is never cleared and may be wrong: a key is dropped only if the place it names, among
// those kept so far, really holds an equal one. What slips through, deduplication removes.

import { KEY_BYTES, keyAddress, keysBetween } from "./layout";

const TABLE_BITS: u32 = 15;
const TABLE: usize = memory.data(2 << TABLE_BITS, 16);

/** Beyond this many kept keys, collisions let through more than the table saves. */
const MAX_KEPT: u32 = 1 << (TABLE_BITS - 1);

/** The filter judges itself after each batch, and stops unless it dropped `MIN_DROPPED` of it. */
const BATCH_KEYS: u32 = 128;
const MIN_DROPPED: u32 = BATCH_KEYS / 4;

/** Fibonacci hashing (Knuth): 2^64 divided by the golden ratio. */
const MULTIPLIER: u64 = 0x9e3779b97f4a7c15;

class Table {
  @inline static slotFor(key: u64): usize {
    // Short codes fill only the high bytes, which a multiplication would not spread.
    return TABLE + ((<usize>(((key ^ (key >> 32)) * MULTIPLIER) >> (64 - TABLE_BITS))) << 1);
  }
}

/** Filters the keys after the first `kept`, which stay. Returns how many are left in all. */
export function filterRepeats(start: usize, kept: u32, count: u32): u32 {
  if (kept > MAX_KEPT) return count;
  for (let position: u32 = 0; position < kept; position++) {
    store<u16>(Table.slotFor(load<u64>(keyAddress(start, position))), position);
  }

  const end = keyAddress(start, count);
  let next = keyAddress(start, kept);
  while (next < end && kept <= MAX_KEPT) {
    const keptBefore = kept;
    for (const last = min(end, keyAddress(next, BATCH_KEYS)); next < last; next += KEY_BYTES) {
      const key = load<u64>(next);
      const slot = Table.slotFor(key);
      const seenAt = <u32>load<u16>(slot);
      if (seenAt < kept && load<u64>(keyAddress(start, seenAt)) == key) continue;
      store<u16>(slot, kept);
      store<u64>(keyAddress(start, kept++), key);
    }
    if (kept - keptBefore > BATCH_KEYS - MIN_DROPPED) break;
  }
  memory.copy(keyAddress(start, kept), next, end - next);
  return kept + keysBetween(next, end);
}
