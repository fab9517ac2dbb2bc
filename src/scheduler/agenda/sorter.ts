// Sorts the entries of a step by position.

import { tryAllocate } from "../../common/allocation.js";
import { SLOT, inRunOrder, type Entry } from "./entry.js";
import { LABEL, LABEL_LIMIT } from "./order-list.js";
import { STACKED } from "./slots.js";

/** Up to this many entries are quicker to sort by counting than by radix. */
const FEW_ENTRIES = 24;

/** A double holds a label and this many ranks exactly, as one *position*. */
const MAX_RANK_SPAN = 2 ** 53 / LABEL_LIMIT;

/** Wider digits scatter to more places than the cache holds. */
const MAX_DIGIT_BITS = 11;

const EMPTY = /* @__PURE__ */ new Int32Array(0);

/** It keeps its buffers, so that a steady step allocates nothing. */
export class Sorter {
  readonly #positions: number[] = Array.from({ length: FEW_ENTRIES }, () => Infinity);
  /** Indexes of entries, in the order that the passes so far have left them. */
  #order = EMPTY;
  #spare = EMPTY;
  #labels = EMPTY;
  #ranks = EMPTY;
  #counts = EMPTY;

  /** Puts the first `count` of `entries`, which are distinct, on `stack` from `base`, earliest last. */
  stack<T extends Entry>(entries: readonly T[], count: number, stack: T[], base: number): void {
    while (stack.length < base + count) stack.push(entries[0]);
    if (count === 1) (stack[base] = entries[0])[SLOT] = STACKED;
    else if (count > FEW_ENTRIES) this.#stackMany(entries, count, stack, base);
    else if (count > 0) this.#stackFew(entries, count, stack, base);
  }

  /** An entry's place is the number of later ones. Unlike insertion, that has no branch to miss. */
  #stackFew<T extends Entry>(entries: readonly T[], count: number, stack: T[], base: number): void {
    const positions = this.#positions;
    const baseRank = entries[0].rank;
    let ascending = true;
    for (let i = 0, last = -1; i < count; i++) {
      const entry = entries[i];
      const ranksOn = entry.rank - baseRank;
      if (ranksOn !== 0 && Math.abs(ranksOn) >= MAX_RANK_SPAN)
        return this.#stackMany(entries, count, stack, base);
      const position = ranksOn * LABEL_LIMIT + entry[LABEL];
      entry[SLOT] = STACKED;
      if (ascending && position > last) stack[base + count - 1 - i] = entry;
      else ascending = false;
      positions[i] = last = position;
    }
    if (ascending) return;
    // Two entries at a time, which halves the loop's own cost.
    for (let i = 0; i < count; i += 2) {
      const j = Math.min(i + 1, count - 1);
      const first = positions[i];
      const second = positions[j];
      let afterFirst = 0;
      let afterSecond = 0;
      for (let other = 0; other < count; other++) {
        afterFirst = (afterFirst + +(positions[other] > first)) | 0;
        afterSecond = (afterSecond + +(positions[other] > second)) | 0;
      }
      stack[base + afterFirst] = entries[i];
      stack[base + afterSecond] = entries[j];
    }
  }

  #stackMany<T extends Entry>(
    entries: readonly T[],
    count: number,
    stack: T[],
    base: number,
  ): void {
    if (count > this.#labels.length && !this.#grow(count + (count >> 2))) {
      // Memory has run out. The engine's own sort is slower, but needs no typed array.
      const sorted = inRunOrder(entries.slice(0, count));
      return sorted.forEach((entry, i) => ((stack[base + count - 1 - i] = entry)[SLOT] = STACKED));
    }
    const order = this.#order;
    const labels = this.#labels;
    const ranks = this.#ranks;
    let labelBits = 0;
    let rankBits = 0;
    let labelsAscend = true;
    for (let index = 0, lastLabel = -1; index < count; index++) {
      const entry = entries[index];
      const { rank, [LABEL]: label } = entry;
      entry[SLOT] = STACKED;
      order[index] = index;
      labels[index] = label;
      ranks[index] = rank;
      labelBits |= label ^ labels[0];
      rankBits |= rank ^ ranks[0];
      if (label < lastLabel) labelsAscend = false;
      lastLabel = label;
    }
    if (!labelsAscend) this.#sortByBits(labels, labelBits, count);
    if (rankBits !== 0) this.#sortByBits(ranks, rankBits, count);
    const sorted = this.#order;
    for (let i = 0; i < count; i++) stack[base + count - 1 - i] = entries[sorted[i]];
  }

  /** A stable sort of `order` by `keys`, which differ only in `bits`. Lowest digit first. */
  #sortByBits(keys: Int32Array, bits: number, count: number): void {
    const lowBit = 31 - Math.clz32(bits & -bits);
    const width = 32 - Math.clz32(bits) - lowBit;
    // No more than two buckets a key, or the counts cost more than the pass.
    const passes = Math.ceil(width / Math.min(MAX_DIGIT_BITS, 32 - Math.clz32(count)));
    const digitBits = Math.ceil(width / passes);
    for (let pass = 0; pass < passes; pass++) {
      this.#sortByDigit(keys, lowBit + pass * digitBits, (1 << digitBits) - 1, count);
    }
  }

  #sortByDigit(keys: Int32Array, shift: number, mask: number, count: number): void {
    const source = this.#order;
    const target = this.#spare;
    const counts = this.#counts.fill(0, 0, mask + 1);
    for (let i = 0; i < count; i++) counts[(keys[i] >> shift) & mask]++;
    for (let digit = 0, start = 0; digit <= mask; digit++) {
      const size = counts[digit];
      counts[digit] = start;
      start += size;
    }
    for (let i = 0; i < count; i++) {
      const index = source[i];
      target[counts[(keys[index] >> shift) & mask]++] = index;
    }
    this.#order = target;
    this.#spare = source;
  }

  /** Returns false, and changes nothing, if memory has run out. */
  #grow(length: number): boolean {
    const lengths = [length, length, length, length, Math.min(2 * length, 2 ** MAX_DIGIT_BITS)];
    const arrays = tryAllocate(() => lengths.map((each) => new Int32Array(each)));
    if (arrays === undefined) return false;
    [this.#order, this.#spare, this.#labels, this.#ranks, this.#counts] = arrays;
    return true;
  }
}
