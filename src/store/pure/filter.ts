// Drops most repeats before they reach the sort, as assembly/filter.ts does for keys. A hash table
// remembers which entry last kept each path. It is never cleared and may be wrong: a path is dropped
// only if that entry, among those kept so far, really has an equal one.

import { SCRATCH_WORDS, scratch, type Contents } from "./contents.js";

/** Fewer new entries than this are quicker to sort than to filter. */
const MIN_FILTERED_ENTRIES = 128;

/** With more old entries than this for each new one, hashing them costs more than it can save. */
const MAX_OLD_PER_NEW = 8;

/** The table has this many slots for each entry, if the scratch allows, so that few collide. */
const SLOTS_PER_ENTRY = 8;

/** The filter judges itself after each batch, and stops unless it dropped `MIN_DROPPED` of it. */
const BATCH_ENTRIES = 256;
const MIN_DROPPED = BATCH_ENTRIES / 16;

/** Fibonacci hashing (Knuth): 2^32 divided by the golden ratio. */
const MULTIPLIER = 0x9e3779b1 | 0;

function hashOf(words: Uint32Array, start: number): number {
  let hash = 0;
  for (let at = start, last = start + words[start]; at <= last; at++) {
    hash = Math.imul((hash ^ (hash >>> 15)) + words[at], MULTIPLIER);
  }
  return hash;
}

function areEqual(words: Uint32Array, a: number, b: number): boolean {
  // The first words are the lengths.
  for (let k = 0, length = words[a]; k <= length; k++) {
    if (words[a + k] !== words[b + k]) return false;
  }
  return true;
}

/** Drops new entries that repeat others, and closes up the paths of the rest. */
export function filterRepeats(contents: Contents): void {
  const { words, count, endWord, oldCount, oldEndWord } = contents;
  const newCount = count - oldCount;
  if (newCount < MIN_FILTERED_ENTRIES || oldCount > MAX_OLD_PER_NEW * newCount) return;
  if (oldCount > SCRATCH_WORDS) return;

  const table = scratch;
  const shift = Math.clz32(Math.min(count * SLOTS_PER_ENTRY, SCRATCH_WORDS) - 1);
  const first = words.length - 1;
  for (let entry = 0; entry < oldCount; entry++) {
    table[hashOf(words, words[first - entry]) >>> shift] = entry;
  }

  let kept = oldCount;
  let target = oldEndWord;
  let source = oldEndWord;
  let next = oldCount;
  while (next < count) {
    const keptBefore = kept;
    for (const last = Math.min(count, next + BATCH_ENTRIES); next < last; next++) {
      const start = source;
      source += 1 + words[start];
      const slot = hashOf(words, start) >>> shift;
      const seenAt = table[slot];
      if (seenAt < kept && areEqual(words, words[first - seenAt], start)) continue;
      table[slot] = kept;
      words[first - kept++] = target;
      for (let at = start; at < source; at++) words[target++] = words[at];
    }
    if (kept - keptBefore > BATCH_ENTRIES - MIN_DROPPED) break;
  }
  if (kept === next) return;

  words.copyWithin(target, source, endWord);
  const gap = source - target;
  for (; next < count; next++) words[first - kept++] = words[first - next] - gap;
  contents.count = kept;
  contents.endWord = endWord - gap;
}
