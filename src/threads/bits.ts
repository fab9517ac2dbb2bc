// Words of bits that several threads may touch.

import { bufferOf, kindOf, lengthOf } from "../common/typed-arrays.js";

export function sharedWords(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * 4));
}

export function isSharedWords(value: unknown, length: number): boolean {
  if (kindOf(value) !== "Int32Array") return false;
  const words = value as Int32Array;
  const bufferKind: string = bufferOf(words)[Symbol.toStringTag];
  return bufferKind === "SharedArrayBuffer" && lengthOf(words) === length;
}

/** Reads first: senders that all wrote would fight over the cache line. */
export function setBit(words: Int32Array, index: number, position: number): void {
  const bit = 1 << (position % 32);
  if ((Atomics.load(words, index) & bit) === 0) Atomics.or(words, index, bit);
}

/** The position of the lowest bit that is set. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** Clears a word, and visits the positions of the bits that were set. */
export function takeBits(
  words: Int32Array,
  index: number,
  visit: (position: number) => void,
): void {
  for (let bits = Atomics.exchange(words, index, 0); bits !== 0; bits &= bits - 1) {
    visit(lowestBit(bits));
  }
}
