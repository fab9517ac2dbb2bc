// Sorts the pure store's entries in place, by a radix sort that takes the leading digit first.
// contents.ts says how entries are laid out.
//
//   scratch   | each bucket's cursor | each bucket's end | the same for a nested call | ...

import { scratch } from "./contents.js";

/** Up to this many entries are quicker to sort by insertion than to split. */
const INSERTION_ENTRIES = 10;

/** With 256, hashed ids take from 6% less time to 16% more. */
const MAX_BUCKETS = 2048;

/** Compares two paths that agree on their first `depth` segments. */
export function compare(words: Uint32Array, a: number, b: number, depth: number): number {
  for (let k = depth + 1, shared = Math.min(words[a], words[b]); k <= shared; k++) {
    if (words[a + k] !== words[b + k]) return words[a + k] < words[b + k] ? -1 : 1;
  }
  return words[a] - words[b];
}

/** The path's segment at `depth`, or -1 past its end. */
function segmentAt(words: Uint32Array, start: number, depth: number): number {
  return depth < words[start] ? words[start + 1 + depth] : -1;
}

function sortByInsertion(words: Uint32Array, low: number, high: number, depth: number): void {
  for (let next = high - 2; next >= low; next--) {
    const start = words[next];
    let hole = next;
    for (; hole + 1 < high && compare(words, words[hole + 1], start, depth) > 0; hole++) {
      words[hole] = words[hole + 1];
    }
    words[hole] = start;
  }
}

/**
 * Groups the entries in [low, high) by their segments at `depth`, the greatest first, and leaves
 * each bucket's end in the scratch, from `ends`. Returns how many buckets there are: 1 if all the
 * segments are equal. This is the American flag sort of assembly/sort.ts.
 */
function split(words: Uint32Array, low: number, high: number, depth: number, ends: number): number {
  let least = segmentAt(words, words[low], depth);
  let greatest = least;
  for (let entry = low + 1; entry < high; entry++) {
    const segment = segmentAt(words, words[entry], depth);
    if (segment < least) least = segment;
    if (segment > greatest) greatest = segment;
  }
  if (least === greatest) return 1;
  // The buckets divide the range of the segments evenly.
  const buckets = Math.min(greatest - least + 1, high - low, MAX_BUCKETS) | 0;
  const scale = buckets / (greatest - least + 1);

  const table = scratch;
  // Most splits are small, and for those a call to `fill` costs more than this loop.
  for (let bucket = 0; bucket < buckets; bucket++) table[bucket] = 0;
  for (let entry = low; entry < high; entry++) {
    table[((greatest - segmentAt(words, words[entry], depth)) * scale) | 0]++;
  }
  for (let bucket = 0, end = low; bucket < buckets; bucket++) {
    const count = table[bucket];
    table[bucket] = end;
    table[ends + bucket] = end += count;
  }
  for (let unplaced = high - low; unplaced > 0;) {
    for (let bucket = 0; bucket < buckets; bucket++) {
      for (let entry = table[bucket], end = table[ends + bucket]; entry < end; entry++) {
        const start = words[entry];
        const place = table[((greatest - segmentAt(words, start, depth)) * scale) | 0]++;
        words[entry] = words[place];
        words[place] = start;
        unplaced--;
      }
    }
  }
  return buckets;
}

/**
 * Sorts the entries in [low, high), whose paths agree on `depth` segments. It recurses only on a
 * bucket that has at most half of them, and loops on a larger one, so it nests at most 30 deep.
 */
export function sort(
  words: Uint32Array,
  low: number,
  high: number,
  depth: number,
  ends = MAX_BUCKETS,
): void {
  while (high - low > INSERTION_ENTRIES) {
    const buckets = split(words, low, high, depth, ends);
    if (buckets === 1) {
      if (depth++ === words[words[low]]) return;
      continue;
    }
    const half = (high - low) >> 1;
    high = low;
    for (let bucket = 0, start = low; bucket < buckets; bucket++) {
      const end = scratch[ends + bucket] | 0;
      if (end - start > half) [low, high] = [start, end];
      else if (end - start > 1) sort(words, start, end, depth, ends + buckets);
      start = end;
    }
  }
  sortByInsertion(words, low, high, depth);
}

/** Whether the entries in [low, high), if there are any, need no sort. */
export function isSorted(words: Uint32Array, low: number, high: number): boolean {
  let entry = high - 1;
  while (entry > low && compare(words, words[entry], words[entry - 1], 0) <= 0) entry--;
  return entry <= low;
}
