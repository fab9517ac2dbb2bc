// Compaction of the pure store: filter the new entries, sort them, drop their repeats, and merge them
// with the old. It works in place and in fixed scratch, so it cannot fail.

import { SCRATCH_WORDS, scratch, type Contents } from "./contents.js";
import { filterRepeats } from "./filter.js";
import { compare, isSorted, sort } from "./sort.js";

/**
 * At any size, the filter halves the time for paths that come four times each, and adds about a
 * quarter for distinct ones. Fewer new entries than this are a small step, with few repeats.
 */
const MIN_FILTERED_ENTRIES = 128;

/** Added to the length of a path that repeats another. No position is this large. */
const REPEAT = 2 ** 29;

/**
 * Drops the sorted entries in [low, middle), at least one, that repeat each other, and marks their
 * paths. Returns where the rest start.
 */
function dropRepeats(words: Uint32Array, low: number, middle: number): number {
  let kept = middle - 1;
  for (let entry = kept - 1; entry >= low; entry--) {
    const start = words[entry];
    if (compare(words, words[kept], start, 0) === 0) words[start] += REPEAT;
    else words[--kept] = start;
  }
  return kept;
}

/** As `dropRepeats`, for those that repeat an old entry. The old ones run from `middle`. */
function dropKnown(words: Uint32Array, low: number, middle: number): number {
  let kept = middle;
  for (let entry = middle - 1, old = words.length - 1; entry >= low; entry--) {
    const start = words[entry];
    let order = -1;
    while (old >= middle && (order = compare(words, words[old], start, 0)) < 0) old--;
    if (order === 0) words[start] += REPEAT;
    else words[--kept] = start;
  }
  return kept;
}

/** Slides the new paths, whose entries are in [low, middle), down over the marked ones. */
function closeGaps(contents: Contents, low: number, middle: number): void {
  const { words, oldEndWord, endWord } = contents;
  // A path that moves must update its entry. So for now the two trade words: the path holds the
  // entry's place, and the entry holds the path's length.
  for (let entry = low; entry < middle; entry++) {
    const start = words[entry];
    words[entry] = words[start];
    words[start] = entry;
  }
  let target = oldEndWord;
  for (let source = oldEndWord; source < endWord;) {
    const entry = words[source++];
    if (entry >= REPEAT) {
      source += entry - REPEAT;
      continue;
    }
    const length = words[entry];
    words[entry] = target;
    words[target++] = length;
    for (let k = 0; k < length; k++) words[target++] = words[source++];
  }
  contents.endWord = target;
}

/** Merges the entries in [low, middle) with those from `middle`. Neither run is empty. */
function merge(words: Uint32Array, low: number, middle: number): void {
  if (compare(words, words[middle], words[middle - 1], 0) < 0) return;
  const count = middle - low;
  if (count > SCRATCH_WORDS) return sort(words, low, words.length, 0);
  for (let i = 0; i < count; i++) scratch[i] = words[low + i];
  for (let next = 0, old = middle, target = low; next < count; target++) {
    const takesOld = old < words.length && compare(words, words[old], scratch[next], 0) > 0;
    words[target] = takesOld ? words[old++] : scratch[next++];
  }
}

/** Filters the new entries, and sorts those that are left. */
function sortNew(contents: Contents): void {
  const { words } = contents;
  if (contents.count - contents.oldCount >= MIN_FILTERED_ENTRIES) filterRepeats(contents);
  // Too many to merge are sorted once, together with the old.
  if (contents.count - contents.oldCount > SCRATCH_WORDS) {
    contents.oldCount = contents.oldEndWord = 0;
  }
  sort(words, words.length - contents.count, words.length - contents.oldCount, 0);
}

/** Sorts the entries and drops their repeats, after which all are old. */
export function compact(contents: Contents): void {
  const { words } = contents;
  const top = words.length;
  if (!isSorted(words, top - contents.count, top - contents.oldCount)) sortNew(contents);

  const low = top - contents.count;
  const middle = top - contents.oldCount;
  if (low === middle) return;
  let kept = dropRepeats(words, low, middle);
  if (middle < top) kept = dropKnown(words, kept, middle);
  if (kept > low) closeGaps(contents, kept, middle);
  if (kept < middle && middle < top) merge(words, kept, middle);
  contents.count = contents.oldCount = top - kept;
  contents.oldEndWord = contents.endWord;
}
