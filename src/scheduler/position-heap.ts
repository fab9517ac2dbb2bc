// The common `Heap` takes its keys as numbers. A position is too large for a small integer, so an
// engine would allocate one wherever it did not inline the call. This heap reads ranks and labels.

import { precedes, type Entry } from "./entry.js";

/** A binary heap, the earliest first. Remove an entry as soon as its position changes. */
export class PositionHeap<T extends Entry> {
  size = 0;
  #entries: (T | undefined)[] = [];

  /** Only for a heap that is not empty. */
  get first(): T {
    return this.#entries[0]!;
  }

  add(entry: T): void {
    this.#entries[this.size] = entry;
    this.#fill(this.size++, entry);
  }

  remove(entry: T): void {
    const last = this.#entries[--this.size]!;
    this.#entries[this.size] = undefined;
    if (last !== entry) this.#fill(entry.slot, last);
  }

  /** In no order. */
  items(): T[] {
    return this.#entries.slice(0, this.size) as T[];
  }

  /** Gives back spare room, if there is room for more than `limit` entries. */
  shrinkTo(limit: number): void {
    if (this.#entries.length > limit) this.#entries = this.items();
  }

  #fill(hole: number, entry: T): void {
    const entries = this.#entries as T[];
    for (let above; hole > 0 && precedes(entry, entries[(above = (hole - 1) >> 1)]); hole = above) {
      (entries[hole] = entries[above]).slot = hole;
    }
    for (let below; (below = 2 * hole + 1) < this.size; hole = below) {
      if (below + 1 < this.size && precedes(entries[below + 1], entries[below])) below++;
      if (precedes(entry, entries[below])) break;
      (entries[hole] = entries[below]).slot = hole;
    }
    (entries[hole] = entry).slot = hole;
  }
}
