// Sorts the pure store's entries in place. contents.ts says what an entry is.

/** Up to this many entries are quicker to sort by insertion than to partition. */
const INSERTION_ENTRIES = 10;

/** The state of a xorshift generator. Pivots that it picks suit any order of input. */
let random = 1;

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
 * Multikey quicksort (Bentley and Sedgewick) of the entries in [low, high), whose paths agree on
 * `depth` segments. It loops on the middle part, so long shared prefixes take no stack.
 */
export function sort(words: Uint32Array, low: number, high: number, depth: number): void {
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

/** Whether the entries in [low, high), if there are any, need no sort. */
export function isSorted(words: Uint32Array, low: number, high: number): boolean {
  let entry = high - 1;
  while (entry > low && compare(words, words[entry], words[entry - 1], 0) <= 0) entry--;
  return entry <= low;
}
