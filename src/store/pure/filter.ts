// Drops most repeats before they reach the sort, as assembly/filter.ts does for keys. A hash table
// remembers which entry last kept each path. It is never cleared and may be wrong: a path is dropped
// only if that entry, among those kept so far, really has an equal one.

import { SCRATCH_WORDS, scratch, type Contents } from "./contents.js";

/** With more old entries than this for each new one, hashing them costs more than it can save. */
const MAX_OLD_PER_NEW = 8;

/** The table has this many slots for each entry, if the scratch allows, so that few collide. */
const SLOTS_PER_ENTRY = 8;

/** The filter works on groups of this many entries, and stops after one in which it dropped too few. */
const GROUP_ENTRIES = 256;
const MIN_DROPPED = GROUP_ENTRIES / 16;

/** Fibonacci hashing (Knuth): 2^32 divided by the golden ratio. */
const MULTIPLIER = 0x9e3779b1 | 0;

/** Hashes the path whose words, its length first, are those of [start, end). */
function hashOf(words: Uint32Array, start: number, end: number): number {
  let hash = Math.imul(end - start, MULTIPLIER);
  for (let at = start + 1; at < end; at++) {
    // Without the shift, the paths of some regular trees collide several times as often.
    hash = Math.imul((hash ^ (hash >>> 15)) + words[at], MULTIPLIER);
  }
  return hash;
}

/** Whether the path at `other` equals the one in [start, end). */
function isSame(words: Uint32Array, other: number, start: number, end: number): boolean {
  while (start < end && words[start] === words[other++]) start++;
  return start === end;
}

/** Drops new entries that repeat others, and closes up the paths of the rest. */
export function filterRepeats(contents: Contents): void {
  const { words, count, endWord, oldCount, oldEndWord } = contents;
  if (oldCount > SCRATCH_WORDS || oldCount > MAX_OLD_PER_NEW * (count - oldCount)) return;

  const table = scratch;
  const shift = Math.clz32(Math.min(count * SLOTS_PER_ENTRY, SCRATCH_WORDS) - 1);
  const first = words.length - 1;
  for (let entry = 0; entry < oldCount; entry++) {
    const start = words[first - entry] | 0;
    table[hashOf(words, start, (start + 1 + words[start]) | 0) >>> shift] = entry;
  }

  let kept = oldCount;
  let target = oldEndWord;
  let source = oldEndWord;
  let next = oldCount;
  while (next < count) {
    const keptBefore = kept;
    for (const last = Math.min(count, next + GROUP_ENTRIES); next < last; next++) {
      const start = source;
      source = (start + 1 + words[start]) | 0;
      const slot = hashOf(words, start, source) >>> shift;
      const seenAt = table[slot];
      if (seenAt < kept && isSame(words, words[first - seenAt] | 0, start, source)) continue;
      table[slot] = kept;
      words[first - kept++] = target;
      if (target === start) target = source;
      else for (let at = start; at < source; at++) words[target++] = words[at];
    }
    if (kept - keptBefore > GROUP_ENTRIES - MIN_DROPPED) break;
  }
  if (kept === next) return;

  words.copyWithin(target, source, endWord);
  const gap = source - target;
  for (; next < count; next++) words[first - kept++] = words[first - next] - gap;
  contents.count = kept;
  contents.endWord = endWord - gap;
}
