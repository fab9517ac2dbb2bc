// The store in plain TypeScript: one typed array, filled from both ends.
//
//   words   | 2 0 3 | 1 7 | ->   free   <- | 3 | 0 |
//             paths, each behind its length    where each starts, the first entry last

import { MAX_SEGMENTS, readPath, type Path } from "../common/path.js";
import { interrupted, type Backend, type PathStore } from "./store.js";

const WORD_BYTES = 4;

/** The path that was read last. Reusing one array spares an allocation a call. */
const input = /* @__PURE__ */ new Uint32Array(MAX_SEGMENTS);

class PureStore implements PathStore {
  count = 0;
  #quota = 0;
  #words = new Uint32Array(0);
  #end = 0;
  #generation = 0;

  get capacityBytes(): number {
    return this.#words.length * WORD_BYTES;
  }

  get usedBytes(): number {
    return (this.#end + this.count) * WORD_BYTES;
  }

  setQuota(quota: number): void {
    this.#quota = quota;
  }

  add(path: Path): boolean {
    const length = readPath("activate", path, input);
    const words = this.#words;
    let end = this.#end;
    if (this.count >= this.#quota || end + this.count + length + 2 > words.length) return false;
    words[words.length - ++this.count] = end;
    words[end++] = length;
    for (let i = 0; i < length; i++) words[end++] = input[i];
    this.#end = end;
    return true;
  }

  bytesFor(path: readonly number[]): number {
    return (path.length + 2) * WORD_BYTES;
  }

  compact(): number {
    this.#quota = 0;
    if (this.count < 2) return this.count;
    const words = this.#words;
    const starts = Array<number>(this.count);
    for (let i = 0; i < this.count; i++) starts[i] = this.#startOf(i);
    sort(words, starts, starts.slice(), 0, this.count);

    this.count = 0;
    for (let i = 0; i < starts.length; i++) {
      if (i === 0 || compare(words, starts[i - 1], starts[i]) !== 0) {
        words[words.length - ++this.count] = starts[i];
      }
    }
    try {
      if (this.count < starts.length) this.#closeGaps();
    } catch {
      // No memory for the copy. The gaps stay, and cost only room.
    }
    return this.count;
  }

  /** Rewrites the paths end to end, in order. */
  #closeGaps(): void {
    const words = this.#words;
    const old = words.slice(0, this.#end);
    let end = 0;
    for (let i = 0; i < this.count; i++) {
      const start = this.#startOf(i);
      words[words.length - 1 - i] = end;
      for (let k = 0; k <= old[start]; k++) words[end++] = old[start + k];
    }
    this.#end = end;
  }

  clear(quota: number): void {
    this.#quota = quota;
    this.count = this.#end = 0;
    this.#generation++;
  }

  resize(capacityBytes: number): boolean {
    const old = this.#words;
    try {
      this.#words = new Uint32Array(capacityBytes / WORD_BYTES);
    } catch {
      return false;
    }
    this.#words.set(old.subarray(0, this.#end));
    this.#words.set(old.subarray(old.length - this.count), this.#words.length - this.count);
    return true;
  }

  forExtensions(prefix: Path, action: (segment: number) => void): void {
    const length = readPath("forExtensions", prefix, input);
    const generation = this.#generation;
    let next = 0;
    for (let high = this.count; next < high;) {
      const middle = (next + high) >>> 1;
      if (this.#compareToInput(middle, length) < 0) next = middle + 1;
      else high = middle;
    }
    // Found before the first callback, which may read another path.
    let end = next;
    for (let stride = 1; stride > 0;) {
      const inside =
        end + stride <= this.count && this.#compareToInput(end + stride - 1, length) === 0;
      if (inside) end += stride;
      stride = inside ? stride * 2 : stride >> 1;
    }

    for (let last = -1; next < end; next++) {
      const segment = this.#words[this.#startOf(next) + 1 + length];
      if (segment === last) continue;
      action((last = segment));
      if (this.#generation !== generation) throw interrupted("forExtensions");
    }
  }

  forEach(action: (path: number[]) => void): void {
    const generation = this.#generation;
    for (let i = 0; i < this.count; i++) {
      const start = this.#startOf(i);
      const path: number[] = [];
      for (let k = 1; k <= this.#words[start]; k++) path.push(this.#words[start + k]);
      action(path);
      if (this.#generation !== generation) throw interrupted("forEachActive");
    }
  }

  #startOf(entry: number): number {
    return this.#words[this.#words.length - 1 - entry];
  }

  /** Zero if the entry extends the input; otherwise, on which side of those that do it sorts. */
  #compareToInput(entry: number, inputLength: number): number {
    const words = this.#words;
    const start = this.#startOf(entry);
    const length = words[start];
    for (let k = 0; k < length && k < inputLength; k++) {
      if (words[start + 1 + k] !== input[k]) return words[start + 1 + k] - input[k];
    }
    return length > inputLength ? 0 : -1;
  }
}

function compare(words: Uint32Array, a: number, b: number): number {
  for (let k = 1, shared = Math.min(words[a], words[b]); k <= shared; k++) {
    if (words[a + k] !== words[b + k]) return words[a + k] < words[b + k] ? -1 : 1;
  }
  return words[a] - words[b];
}

/**
 * Merge sort of `starts[low, high)`. `Array.prototype.sort` is up to twice as slow, since it cannot
 * inline the comparison.
 */
function sort(
  words: Uint32Array,
  starts: number[],
  spare: number[],
  low: number,
  high: number,
): void {
  const middle = (low + high) >> 1;
  if (middle - low > 1) sort(words, starts, spare, low, middle);
  if (high - middle > 1) sort(words, starts, spare, middle, high);
  if (compare(words, starts[middle - 1], starts[middle]) <= 0) return;
  for (let i = low; i < middle; i++) spare[i] = starts[i];
  for (let left = low, right = middle; left < middle; low++) {
    const takeRight = right < high && compare(words, starts[right], spare[left]) < 0;
    starts[low] = takeRight ? starts[right++] : spare[left++];
  }
}

export const pureBackend: Backend = { name: "js", createStore: () => new PureStore() };
