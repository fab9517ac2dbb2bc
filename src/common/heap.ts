import { copyInto } from "./allocation.js";

/**
 * A min-heap of integers by numeric key, with a fixed capacity. A node has four children, not two:
 * they share a cache line, and the heap is half as deep.
 */
export class Heap {
  #size = 0;
  readonly #keys: Float64Array;
  readonly #values: Int32Array;

  constructor(capacity: number) {
    this.#keys = new Float64Array(capacity);
    this.#values = new Int32Array(capacity);
  }

  get size(): number {
    return this.#size;
  }

  /** The least key. This, `first` and `removeFirst` need a heap that is not empty. */
  get firstKey(): number {
    return this.#keys[0];
  }

  get first(): number {
    return this.#values[0];
  }

  set first(value: number) {
    this.#values[0] = value;
  }

  add(key: number, value: number): void {
    this.#raise(this.#size, key, value);
    this.#size++;
  }

  /** Moves the hole down to a leaf, then raises the last node from there, which seldom goes far (Floyd). */
  removeFirst(): void {
    const keys = this.#keys;
    const values = this.#values;
    const last = --this.#size;
    let hole = 0;
    for (let child = 1; child < last; hole = child, child = 4 * child + 1) {
      if (child + 3 < last) {
        // No branches, since the processor could not guess them.
        const left = child + +(keys[child + 1] < keys[child]);
        const right = child + 2 + +(keys[child + 3] < keys[child + 2]);
        child = left + (right - left) * +(keys[right] < keys[left]);
      } else {
        for (let other = child + 1; other < last; other++) {
          if (keys[other] < keys[child]) child = other;
        }
      }
      keys[hole] = keys[child];
      values[hole] = values[child];
    }
    if (last > 0) this.#raise(hole, keys[last], values[last]);
  }

  clear(): void {
    this.#size = 0;
  }

  /** The same heap, with another capacity. */
  copy(capacity: number): Heap {
    const heap = new Heap(capacity);
    copyInto(heap.#keys, this.#keys);
    copyInto(heap.#values, this.#values);
    heap.#size = this.#size;
    return heap;
  }

  #raise(hole: number, key: number, value: number): void {
    const keys = this.#keys;
    const values = this.#values;
    for (let parent; hole > 0 && key < keys[(parent = (hole - 1) >> 2)]; hole = parent) {
      keys[hole] = keys[parent];
      values[hole] = values[parent];
    }
    keys[hole] = key;
    values[hole] = value;
  }
}
