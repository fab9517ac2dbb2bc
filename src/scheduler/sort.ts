// Sorts the operators of a step by position.

import { tryAllocate } from "../common/allocation.js";
import { LABEL, LABEL_LIMIT } from "./order-list.js";
import { WaitState, WAITS_AT, inRunOrder, type Runnable } from "./position.js";

/** Up to this many operators are quicker to sort by counting than by radix. */
const FEW_OPERATORS = 24;

/** One double holds a whole position exactly, if the ranks differ by less than this. */
const MAX_RANK_SPAN = 2 ** 53 / LABEL_LIMIT;

/** Wider digits scatter to more places than the cache holds. */
const MAX_DIGIT_BITS = 11;

const EMPTY = /* @__PURE__ */ new Int32Array(0);

/** It keeps its buffers, so that a steady step allocates nothing. */
export class Sorter {
  readonly #positions: number[] = Array.from({ length: FEW_OPERATORS }, () => Infinity);
  /** Indexes of operators, in the order that the passes so far have left them. */
  #order = EMPTY;
  #spare = EMPTY;
  #labels = EMPTY;
  #ranks = EMPTY;
  #counts = EMPTY;

  /** Puts the first `count` of `operators`, which are distinct, on `stack` from `base`, earliest last. */
  stack(operators: readonly Runnable[], count: number, stack: Runnable[], base: number): void {
    while (stack.length < base + count) stack.push(operators[0]);
    if (count === 1) (stack[base] = operators[0])[WAITS_AT] = WaitState.OnStack;
    else if (count > FEW_OPERATORS) this.#stackMany(operators, count, stack, base);
    else if (count > 0) this.#stackFew(operators, count, stack, base);
  }

  /** Places each operator by counting those that come later. Unlike insertion, that needs no branch. */
  #stackFew(operators: readonly Runnable[], count: number, stack: Runnable[], base: number): void {
    const positions = this.#positions;
    const baseRank = operators[0].rank;
    let ascending = true;
    for (let i = 0, last = -1; i < count; i++) {
      const operator = operators[i];
      const ranksOn = operator.rank - baseRank;
      if (ranksOn !== 0 && Math.abs(ranksOn) >= MAX_RANK_SPAN)
        return this.#stackMany(operators, count, stack, base);
      const position = ranksOn * LABEL_LIMIT + operator[LABEL];
      operator[WAITS_AT] = WaitState.OnStack;
      if (ascending && position > last) stack[base + count - 1 - i] = operator;
      else ascending = false;
      positions[i] = last = position;
    }
    if (ascending) return;
    // Two operators at a time, which halves the loop's own cost.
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
      stack[base + afterFirst] = operators[i];
      stack[base + afterSecond] = operators[j];
    }
  }

  #stackMany(operators: readonly Runnable[], count: number, stack: Runnable[], base: number): void {
    if (count > this.#labels.length && !this.#grow(count + (count >> 2))) {
      // Memory has run out. The engine's own sort is slower, but needs no typed array.
      const sorted = inRunOrder(operators.slice(0, count));
      return sorted.forEach(
        (operator, i) => ((stack[base + count - 1 - i] = operator)[WAITS_AT] = WaitState.OnStack),
      );
    }
    const order = this.#order;
    const labels = this.#labels;
    const ranks = this.#ranks;
    let labelBits = 0;
    let rankBits = 0;
    let labelsAscend = true;
    for (let index = 0, lastLabel = -1; index < count; index++) {
      const operator = operators[index];
      const { rank, [LABEL]: label } = operator;
      operator[WAITS_AT] = WaitState.OnStack;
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
    for (let i = 0; i < count; i++) stack[base + count - 1 - i] = operators[sorted[i]];
  }

  /** A stable sort of `order` by `keys`, which differ only in `bits`. Lowest digit first. */
  #sortByBits(keys: Int32Array, bits: number, count: number): void {
    const lowBit = 31 - Math.clz32(bits & -bits);
    const width = 32 - Math.clz32(bits) - lowBit;
    // With more than two buckets for each key, setting up the buckets would cost more than the pass.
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
