// Compaction of the pure store. It works in place, so it needs no memory and cannot fail.
// pure-store.ts has the layout. An *entry* is a word at the top that says where a path starts.
// Entries run downwards, so sorting them puts the greatest path at the lowest word.

/** Up to this many entries are quicker to sort by insertion than to partition. */
const INSERTION_ENTRIES = 10;

/** Added to the length of a path that repeats another. No position is this large. */
const REPEAT = 2 ** 29;

/** The state of a xorshift generator. Pivots that it picks suit any order of input. */
let random = 1;

/** Compares two paths that agree on their first `depth` segments. */
function compare(words: Uint32Array, a: number, b: number, depth: number): number {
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
 * Multikey quicksort (Bentley and Sedgewick) of the entries in [low, high), whose paths agree on
 * `depth` segments. It loops on the middle part, so long shared prefixes take no stack.
 */
function sort(words: Uint32Array, low: number, high: number, depth: number): void {
  for (; high - low > INSERTION_ENTRIES; depth++) {
    random ^= random << 13;
    random ^= random >>> 17;
    random ^= random << 5;
    const pivot = segmentAt(words, words[low + ((random >>> 1) % (high - low))], depth);
    let equalLow = low;
    let equalHigh = high;
    for (let next = low; next < equalHigh;) {
      const start = words[next];
      const segment = segmentAt(words, start, depth);
      if (segment > pivot) {
        words[next++] = words[equalLow];
        words[equalLow++] = start;
      } else if (segment < pivot) {
        words[next] = words[--equalHigh];
        words[equalHigh] = start;
      } else next++;
    }
    sort(words, low, equalLow, depth);
    sort(words, equalHigh, high, depth);
    if (pivot < 0) return;
    low = equalLow;
    high = equalHigh;
  }
  sortByInsertion(words, low, high, depth);
}

function isSorted(words: Uint32Array, low: number): boolean {
  let entry = words.length - 1;
  while (entry > low && compare(words, words[entry], words[entry - 1], 0) <= 0) entry--;
  return entry === low;
}

/** Sorts `count` entries, at least one, and drops those that repeat. Returns how many are left. */
export function sortEntries(words: Uint32Array, count: number): number {
  const low = words.length - count;
  if (!isSorted(words, low)) sort(words, low, words.length, 0);
  let kept = words.length - 1;
  for (let entry = kept - 1; entry >= low; entry--) {
    const start = words[entry];
    if (compare(words, words[kept], start, 0) === 0) words[start] += REPEAT;
    else words[--kept] = start;
  }
  return words.length - kept;
}

/** Slides the paths of `count` entries down over the repeats. Returns the word where they end. */
export function closeGaps(words: Uint32Array, count: number, endWord: number): number {
  // A path must find its entry. So for now it holds the entry's place, and the entry its length.
  for (let entry = words.length - count; entry < words.length; entry++) {
    const start = words[entry];
    words[entry] = words[start];
    words[start] = entry;
  }
  let target = 0;
  for (let source = 0; source < endWord;) {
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
  return target;
}
