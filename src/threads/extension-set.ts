// The extensions of one handle that wait for delivery: a bit for each, under levels of summary
// bits, so that taking them costs what is raised and not what could be.
//
//   words   | level 0: a bit an extension | level 1: a bit a word of level 0 | ... | one word |
//
// Any number of threads may raise bits, from level 0 up. One thread takes them, from the top down.
// shared-memory.ts has the proof that none is lost.

import { lowestBit, setBit } from "./bits.js";

/** Whether a handle can have this many extensions. */
export function isExtensionCount(value: number): boolean {
  return Number.isInteger(value) && value >= 0 && value <= 2 ** 24;
}

/** Where each level starts, and then where the last one ends. */
function levelStarts(size: number): number[] {
  const starts = [0];
  do {
    size = Math.ceil(size / 32);
    starts.push(starts[starts.length - 1] + size);
  } while (size > 1);
  return starts;
}

export class ExtensionSet {
  /** Segments are below this, which is at least 1. */
  readonly size: number;
  readonly words: Int32Array;
  readonly #starts: number[];
  // The arguments and result of the `take` in progress.
  #from = 0;
  #target: Uint32Array = new Uint32Array(0);
  #taken = 0;

  static wordsFor(size: number): number {
    return levelStarts(size).pop()!;
  }

  constructor(size: number, words: Int32Array = new Int32Array(ExtensionSet.wordsFor(size))) {
    this.size = size;
    this.words = words;
    this.#starts = levelStarts(size).slice(0, -1);
  }

  get isEmpty(): boolean {
    return Atomics.load(this.words, this.#starts[this.#starts.length - 1]) === 0;
  }

  /** Raises the segments `32 * index + position`, for each position that is set in `bits`. */
  raiseWord(index: number, bits: number): void {
    const { words } = this;
    const starts = this.#starts;
    // Always a write, which orders the sender's earlier writes before the taking of these bits.
    Atomics.or(words, index, bits);
    for (let level = 1; level < starts.length; level++, index >>= 5) {
      setBit(words, starts[level] + (index >> 5), index);
    }
  }

  raiseAll(): void {
    for (let first = 0; first < this.size; first += 32) {
      this.raiseWord(first >> 5, -1 >>> (32 - Math.min(this.size - first, 32)));
    }
  }

  /** Lowers the least raised segments from `from` up, as many as fit `target`. Returns how many. */
  take(from: number, target: Uint32Array): number {
    this.#from = from;
    this.#target = target;
    this.#taken = 0;
    this.#takeBelow(this.#starts.length - 1, 0);
    return this.#taken;
  }

  /** Clears a word, and sets again the bits under which it leaves something. True if there are any. */
  #takeBelow(level: number, index: number): boolean {
    const at = this.#starts[level] + index;
    const firstWanted = this.#from >> (5 * level);
    let left = 0;
    for (let bits = Atomics.exchange(this.words, at, 0); bits !== 0; bits &= bits - 1) {
      const child = 32 * index + lowestBit(bits);
      if (child < firstWanted || this.#taken === this.#target.length) left |= bits & -bits;
      else if (level === 0) this.#target[this.#taken++] = child;
      else if (this.#takeBelow(level - 1, child)) left |= bits & -bits;
    }
    if (left !== 0) Atomics.or(this.words, at, left);
    return left !== 0;
  }
}

/** Calls `raiseWord` once for each stretch of `count` segments that share a word of level 0. */
export function byWord(
  count: number,
  segmentAt: (position: number) => number,
  raiseWord: (index: number, bits: number) => void,
): void {
  let index = 0;
  let bits = 0;
  for (let position = 0; position < count; position++) {
    const segment = segmentAt(position);
    if (segment >> 5 !== index && bits !== 0) {
      raiseWord(index, bits);
      bits = 0;
    }
    index = segment >> 5;
    bits |= 1 << segment;
  }
  if (bits !== 0) raiseWord(index, bits);
}
