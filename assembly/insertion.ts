// Insertion sort, for keys that are nearly in order. A runtime mostly activates its operators in
// order.

import { KEY_BYTES, keyAddress, keysBetween } from "./layout";

/** Insertion may move each key this many places, which is about what the radix passes would cost. */
const MOVES_PER_KEY: usize = 8;

/** Extra moves, which stand for the set-up of those passes. With them, any 32 keys can be sorted. */
const FREE_MOVES: usize = 256;

/** From this many keys, shuffled ones are quicker to sort by radix. */
const MIN_SAMPLED_KEYS: u32 = 40;

/** The two keys of a sampled pair lie at least this far apart, which is twice `MOVES_PER_KEY`. */
const MIN_PAIR_DISTANCE: u32 = 16;

/** Keys count as shuffled if 4 of 16 sampled pairs descend. Of random pairs, 8 would. */
const SAMPLE_PAIRS: u32 = 16;
const MIN_DESCENTS: u32 = 4;

/** Whether insertion is almost sure to give up. Finding that out by trying takes about 700 moves. */
function looksShuffled(start: usize, count: u32): bool {
  if (count < MIN_SAMPLED_KEYS) return false;
  const distance = max(count / (SAMPLE_PAIRS + 1), MIN_PAIR_DISTANCE);
  const stride = (count - distance) / SAMPLE_PAIRS;
  let descents: u32 = 0;
  for (let pair: u32 = 0; pair < SAMPLE_PAIRS; pair++) {
    const first = keyAddress(start, pair * stride);
    descents += u32(load<u64>(first) > load<u64>(keyAddress(first, distance)));
  }
  return descents >= MIN_DESCENTS;
}

/**
 * Sorts by insertion, unless the keys prove far from sorted: then it gives up and returns false,
 * like pdqsort's partial insertion sort.
 */
export function tryInsertion(start: usize, end: usize): bool {
  if (looksShuffled(start, keysBetween(start, end))) return false;
  let budget = <isize>(FREE_MOVES * KEY_BYTES);
  for (let next = start + KEY_BYTES; next < end; next += KEY_BYTES) {
    const key = load<u64>(next);
    let hole = next;
    do {
      const before = load<u64>(hole - KEY_BYTES);
      if (before <= key) break;
      store<u64>(hole, before);
      hole -= KEY_BYTES;
    } while (hole > start);
    store<u64>(hole, key);
    budget += <isize>(MOVES_PER_KEY * KEY_BYTES + hole - next);
    if (budget < 0) return false;
  }
  return true;
}
