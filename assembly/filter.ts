// Drops most repeats before they reach the sort. A hash table remembers the position at which each
// key was last kept. The table lies in the scratch and is never cleared, so it may be wrong. A key is
// therefore dropped only if the position that the table names really holds an equal key. The sort
// drops the repeats that get through.

import { GOLDEN } from "./hash";
import { KEY_BYTES, SCRATCH, keyAddress, keysBetween } from "./layout";
import { bisect } from "./search";

/** The table's least size, which leaves room for new keys and stays near the first-level cache. */
const MIN_TABLE_BITS: u32 = 15;

/** The table's greatest size. A larger table, with its keys, no longer fits the second-level cache. */
const MAX_TABLE_BITS: u32 = 18;

/** Between those sizes, the table has at least this many slots for each old key, so that few collide. */
const SLOTS_PER_KEY: u32 = 8;

/**
 * The filter works on groups of this many keys, and stops after one in which it dropped less than a
 * quarter. It does not start on less than one group: that made a step of 64 ids take 30% longer.
 */
const GROUP_KEYS: u32 = 128;
const MIN_DROPPED: u32 = GROUP_KEYS / 4;

/** A slot holds a position in 16 bits. There must be positions left for one more group of keys. */
const MAX_KEPT: u32 = (1 << 16) - GROUP_KEYS;

/** With more old keys than this, too few positions are left for the new keys that get through. */
const MAX_OLD_KEYS: u32 = 60 * 1024;

/** Up to this many old keys are put in the table on the mere chance that new keys repeat them. */
const MAX_UNSAMPLED_KEYS: u32 = 1 << 14;

/** More old keys are put in the table only if 12 of 16 sampled new keys are among them. */
const SAMPLE_KEYS: u32 = 16;
const MIN_KNOWN: u32 = 12;

class Table {
  /** The offset in the scratch of the slot for `key`. */
  @inline static slotFor(key: u64, offsetMask: usize): usize {
    // Short codes fill only the high bytes, which a multiplication would not spread.
    return (<usize>(((key ^ (key >> 32)) * GOLDEN) >> (63 - MAX_TABLE_BITS))) & offsetMask;
  }
}

/** Whether, by a sample, most of the keys after the first `sorted` repeat one of those. */
function areMostlyKnown(start: usize, sorted: u32, count: u32): bool {
  const middle = keyAddress(start, sorted);
  const stride = (count - sorted) / SAMPLE_KEYS;
  let known: u32 = 0;
  for (let sample: u32 = 0; sample < SAMPLE_KEYS; sample++) {
    const key = load<u64>(keyAddress(middle, sample * stride));
    const above = bisect(start, middle, key);
    known += u32(above > start && load<u64>(above - KEY_BYTES) == key);
  }
  return known >= MIN_KNOWN;
}

/** Filters the keys after the first `kept`, which ascend and stay. Returns how many keys are left. */
export function filterRepeats(start: usize, kept: u32, count: u32): u32 {
  if (count - kept < GROUP_KEYS || kept > MAX_OLD_KEYS) return count;
  if (kept > MAX_UNSAMPLED_KEYS && !areMostlyKnown(start, kept, count)) return count;

  const tableBits = min(max(32 - clz(kept * SLOTS_PER_KEY), MIN_TABLE_BITS), MAX_TABLE_BITS);
  const offsetMask = <usize>(((1 << tableBits) - 1) * sizeof<u16>());
  for (let position: u32 = 0; position < kept; position++) {
    store<u16>(
      Table.slotFor(load<u64>(keyAddress(start, position)), offsetMask),
      position,
      SCRATCH,
    );
  }

  // Once the table is half full, so many repeats get through that the filter no longer pays.
  const maxKept = min<u32>(MAX_KEPT, 1 << (tableBits - 1));
  const end = keyAddress(start, count);
  let next = keyAddress(start, kept);
  while (next < end && kept <= maxKept) {
    const keptBefore = kept;
    for (const last = min(end, keyAddress(next, GROUP_KEYS)); next < last; next += KEY_BYTES) {
      const key = load<u64>(next);
      const slot = Table.slotFor(key, offsetMask);
      const seenAt = <u32>load<u16>(slot, SCRATCH);
      if (seenAt < kept && load<u64>(keyAddress(start, seenAt)) == key) continue;
      store<u16>(slot, kept, SCRATCH);
      store<u64>(keyAddress(start, kept++), key);
    }
    if (kept - keptBefore > GROUP_KEYS - MIN_DROPPED) break;
  }
  // The dropped keys have left a gap. The order of the unfiltered keys does not matter, so the last
  // of them fill it.
  const movedBytes = min(next - keyAddress(start, kept), end - next);
  memory.copy(keyAddress(start, kept), end - movedBytes, movedBytes);
  return kept + keysBetween(next, end);
}
