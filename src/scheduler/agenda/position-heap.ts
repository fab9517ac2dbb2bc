import { SLOT, precedes, type Entry } from "./entry.js";

/**
 * A binary heap, the earliest first. It keeps no copies of labels, since adding a node may change
 * them. Remove an entry before its rank changes.
 */
export class PositionHeap<T extends Entry> {
  size = 0;
  #entries: (T | undefined)[] = [];

  /** The most entries that it has held. */
  get room(): number {
    return this.#entries.length;
  }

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
    if (last !== entry) this.#fill(entry[SLOT], last);
  }

  /** In no order. */
  items(): T[] {
    return this.#entries.slice(0, this.size) as T[];
  }

  takeAll(): T[] {
    const items = this.items();
    this.#entries.fill(undefined, 0, this.size);
    this.size = 0;
    return items;
  }

  #fill(hole: number, entry: T): void {
    const entries = this.#entries as T[];
    for (let above; hole > 0 && precedes(entry, entries[(above = (hole - 1) >> 1)]); hole = above) {
      (entries[hole] = entries[above])[SLOT] = hole;
    }
    for (let below; (below = 2 * hole + 1) < this.size; hole = below) {
      if (below + 1 < this.size && precedes(entries[below + 1], entries[below])) below++;
      if (precedes(entry, entries[below])) break;
      (entries[hole] = entries[below])[SLOT] = hole;
    }
    (entries[hole] = entry)[SLOT] = hole;
  }
}
