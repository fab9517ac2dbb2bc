// The store in plain TypeScript: one typed array, filled from both ends.
//
//   words   | 2 0 3 | 1 7 | ->   free   <- | 3 | 0 |
//             paths, each behind its length    where each starts, the first entry last

import { copyPath, type Path } from "../common/path.js";
import { interrupted, type Backend, type PathStore } from "./store.js";

const WORD_BYTES = 4;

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
    const copy = copyPath("activate", path);
    if (this.count >= this.#quota || this.usedBytes + this.bytesFor(copy) > this.capacityBytes)
      return false;
    const words = this.#words;
    let end = (words[words.length - ++this.count] = this.#end);
    words[end++] = copy.length;
    for (let i = 0; i < copy.length; i++) words[end++] = copy[i];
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
    const starts: number[] = [];
    for (let i = 0; i < this.count; i++) starts.push(this.#startOf(i));
    starts.sort((a, b) => compare(words, a, b));

    this.count = 0;
    for (let i = 0; i < starts.length; i++) {
      if (i === 0 || compare(words, starts[i - 1], starts[i]) !== 0) {
        words[words.length - ++this.count] = starts[i];
      }
    }
    if (this.count < starts.length) this.#closeGaps();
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

  forExtensions(path: Path, action: (segment: number) => void): void {
    const prefix = copyPath("forExtensions", path);
    const generation = this.#generation;
    let next = 0;
    for (let high = this.count; next < high;) {
      const middle = (next + high) >>> 1;
      if (this.#compareToPrefix(middle, prefix) < 0) next = middle + 1;
      else high = middle;
    }
    for (let last = -1; next < this.count && this.#compareToPrefix(next, prefix) === 0; next++) {
      const segment = this.#words[this.#startOf(next) + 1 + prefix.length];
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

  /** Zero if the entry extends `prefix`; otherwise, on which side of those that do it sorts. */
  #compareToPrefix(entry: number, prefix: readonly number[]): number {
    const words = this.#words;
    const start = this.#startOf(entry);
    const length = words[start];
    for (let k = 0; k < length && k < prefix.length; k++) {
      if (words[start + 1 + k] !== prefix[k]) return words[start + 1 + k] - prefix[k];
    }
    return length > prefix.length ? 0 : -1;
  }
}

function compare(words: Uint32Array, a: number, b: number): number {
  for (let k = 1; k <= words[a] && k <= words[b]; k++) {
    if (words[a + k] !== words[b + k]) return words[a + k] - words[b + k];
  }
  return words[a] - words[b];
}

export const pureBackend: Backend = { name: "js", createStore: () => new PureStore() };
