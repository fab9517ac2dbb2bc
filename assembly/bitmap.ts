// A bitmap with a *place* for each value. Marking every value, and reading the marks back in order,
// sorts and deduplicates in one pass.

import { WORD_BYTES } from "./layout";

/** Marks are read this many places at a time. */
export const PLACES_PER_READ: u32 = 64;

export class Bitmap {
  @inline static mark(bitmap: usize, place: u32): void {
    const word = bitmap + <usize>(place >> 5) * WORD_BYTES;
    store<u32>(word, load<u32>(word) | (1 << place));
  }

  /** Marks the ids of [next, end), each at the place that its bits in `mask` give. */
  @inline static markIds(bitmap: usize, next: usize, end: usize, mask: u32): void {
    for (; next < end; next += WORD_BYTES) Bitmap.mark(bitmap, load<u32>(next) & mask);
  }

  /**
   * Clears one read's places, from `place`, and writes `base` plus each marked one from `target`.
   * Returns where those ids end.
   */
  @inline static takeIds(bitmap: usize, place: u32, base: u32, target: usize): usize {
    const word = bitmap + place / 8;
    for (let marks = load<u64>(word); marks; marks &= marks - 1) {
      store<u32>(target, base + place + <u32>ctz(marks));
      target += WORD_BYTES;
    }
    store<u64>(word, 0);
    return target;
  }
}
