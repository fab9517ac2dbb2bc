import { grown } from "./typed-arrays.js";

/**
 * A heap of integers by numeric key, the least first. A node has four children, not two: they share
 * a cache line, and the heap is half as deep.
 */
export class Heap {
  #size = 0;
  #keys = new Float64Array(4);
  #values = new Int32Array(4);

  get size(): number {
    return this.#size;
  }

  /** Only for a heap that is not empty, as is all that concerns the first. */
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
    if (this.#size === this.#keys.length) {
      this.#keys = grown(Float64Array, this.#keys);
      this.#values = grown(Int32Array, this.#values);
    }
    this.#raise(this.#size++, key, value);
  }

  /** Moves the hole down to a leaf, and the last node up from there, which is seldom far (Floyd). */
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
