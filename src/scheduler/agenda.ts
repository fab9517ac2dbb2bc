// Who runs next within one step. The queue's active set arrives sorted; operators activated while
// the step runs join it through a heap.

import { Heap, type HeapItem } from "../common/heap.js";
import { comparePaths } from "../common/path.js";

export interface Entry extends HeapItem {
  readonly segments: readonly number[];
  /** The latest step that has, or had, this entry on its agenda. */
  dueIn: number;
  /** The latest step in which it activated anything. */
  stirredIn: number;
  /** The step during or after which it was created. */
  readonly bornIn: number;
}

function precedes(a: Entry, b: Entry): boolean {
  return comparePaths(a.segments, b.segments) < 0;
}

export class Agenda<T extends Entry> {
  /** The number of the step in progress, or of the last one. */
  step = 0;
  #listed: T[] = [];
  #position = 0;
  readonly #joined = new Heap<T>(precedes);
  #current: T | undefined;

  /** Starts a step with `entries`, which are in order. */
  begin(entries: T[]): void {
    this.step++;
    for (const entry of entries) entry.dueIn = this.step;
    this.#listed = entries;
    this.#position = 0;
  }

  /** Moves on to the earliest entry left, if there is one. */
  next(): T | undefined {
    const listed = this.#position < this.#listed.length ? this.#listed[this.#position] : undefined;
    const joined = this.#joined.first;
    if (joined !== undefined && (listed === undefined || precedes(joined, listed))) {
      this.#joined.remove(joined);
      return (this.#current = joined);
    }
    if (listed === undefined) this.#listed = [];
    this.#position++;
    return (this.#current = listed);
  }

  /** Puts `entry` in the step in progress, if its turn has yet to come. */
  join(entry: T): boolean {
    const current = this.#current;
    if (current === undefined) return false;
    current.stirredIn = this.step;
    if (entry.bornIn === this.step || !precedes(current, entry)) return false;
    if (entry.dueIn !== this.step) this.#joined.add(entry);
    entry.dueIn = this.step;
    return true;
  }
}
