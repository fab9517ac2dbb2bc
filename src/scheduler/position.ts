// An operator's position is its rank, then its label, which stands for its path.

import { LABEL_LIMIT } from "./order-list.js";

export const MAX_RANK = 2 ** 20;

export interface Positioned {
  readonly rank: number;
  readonly label: number;
}

export function precedes(a: Positioned, b: Positioned): boolean {
  return a.rank < b.rank || (a.rank === b.rank && a.label < b.label);
}

/** One number that compares as the positions do. */
function positionOf(rank: number, label: number): number {
  return rank * LABEL_LIMIT + label;
}

/** Up to this many positions are quicker to sort by insertion than by radix. */
const INSERTION_LIMIT = 32;

/** Wider digits scatter to more places than the cache holds. */
const MAX_DIGIT_BITS = 11;

/** Sorts positions in buffers that it keeps, so that a steady step allocates nothing. */
export class PositionSorter {
  /** After `sort`: the indexes of the entries, by position. */
  order = new Int32Array(INSERTION_LIMIT);
  #spare = new Int32Array(0);
  #labels = new Int32Array(0);
  #ranks = new Int32Array(0);
  #counts = new Int32Array(0);
  readonly #positions = new Float64Array(INSERTION_LIMIT);

  /** Sorts the first `count` of `entries`, whose positions are distinct. */
  sort(entries: readonly (Positioned | undefined)[], count: number): void {
    if (count > INSERTION_LIMIT) return this.#sortByRadix(entries, count);
    const { order } = this;
    const positions = this.#positions;
    for (let index = 0; index < count; index++) {
      const { rank, label } = entries[index]!;
      const position = positionOf(rank, label);
      let hole = index;
      for (; hole > 0 && positions[hole - 1] > position; hole--) {
        positions[hole] = positions[hole - 1];
        order[hole] = order[hole - 1];
      }
      positions[hole] = position;
      order[hole] = index;
    }
  }

  #sortByRadix(entries: readonly (Positioned | undefined)[], count: number): void {
    if (count > this.#labels.length) this.#grow(count + (count >> 2));
    const { order } = this;
    const labels = this.#labels;
    const ranks = this.#ranks;
    let labelBits = 0;
    let rankBits = 0;
    let labelsAscend = true;
    for (let index = 0, lastLabel = -1; index < count; index++) {
      const { rank, label } = entries[index]!;
      order[index] = index;
      labels[index] = label;
      ranks[index] = rank;
      labelBits |= label ^ labels[0];
      rankBits |= rank ^ ranks[0];
      labelsAscend &&= label > lastLabel;
      lastLabel = label;
    }
    if (!labelsAscend) this.#sortByBits(labels, labelBits, count);
    if (rankBits !== 0) this.#sortByBits(ranks, rankBits, count);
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
    const source = this.order;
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
    this.order = target;
    this.#spare = source;
  }

  #grow(length: number): void {
    this.order = new Int32Array(length);
    this.#spare = new Int32Array(length);
    this.#counts = new Int32Array(Math.min(2 * length, 2 ** MAX_DIGIT_BITS));
    this.#ranks = new Int32Array(length);
    this.#labels = new Int32Array(length);
  }
}
