// Decodes a compacted block's paths in order, many to a call.
//
//   chunk   | keys done | records done | length | segments ... | length | segments ... |

import { CHUNK, segmentAddress, segmentsBefore } from "./chunk";
import { decodePath, windowBelow } from "./code";
import { KEY_BYTES, WORD_BYTES, codeAddress, keyAddress, keysBetween, recordOf } from "./layout";

/** Decoding stops once it has passed this many words. The facade holds all their paths at once. */
const ENOUGH_WORDS: u32 = 512;

/** How many records to bring into the cache ahead: about as many as one call decodes, at most. */
const FETCHED_RECORDS: u32 = ENOUGH_WORDS / 4;

/** Decodes the paths after `keysDone` keys and `recordsDone` records. Returns the words filled. */
export function listPaths(
  start: usize,
  index: usize,
  top: usize,
  recordCount: u32,
  keysDone: u32,
  recordsDone: u32,
): u32 {
  let key = keyAddress(start, keysDone);
  let target = segmentAddress(2);
  // Sorted records lie all over the block. The misses of a short loop with no branch overlap.
  const fetchEnd = keyAddress(index, min(recordCount, recordsDone + FETCHED_RECORDS));
  for (let slot = keyAddress(index, recordsDone); slot < fetchEnd; slot += KEY_BYTES) {
    store<u64>(target, windowBelow(codeAddress(recordOf(slot, top))));
  }
  while (target < segmentAddress(ENOUGH_WORDS) && (key < index || recordsDone < recordCount)) {
    const code =
      recordsDone < recordCount ? codeAddress(recordOf(keyAddress(index, recordsDone), top)) : 0;
    // A key that equals the start of a record is a prefix of it, and so comes first.
    const takesKey = key < index && (!code || load<u64>(key) <= windowBelow(code));
    const length = decodePath(
      takesKey ? key + KEY_BYTES : code,
      takesKey ? key : 0,
      target + WORD_BYTES,
    );
    store<u32>(target, length);
    target += <usize>(1 + length) * WORD_BYTES;
    if (takesKey) key += KEY_BYTES;
    else recordsDone++;
  }
  store<u32>(CHUNK, keysBetween(start, key));
  store<u32>(CHUNK + WORD_BYTES, recordsDone);
  return segmentsBefore(target);
}
