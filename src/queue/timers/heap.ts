/** An item that remembers its place in a {@link Heap}, so that it can leave from the middle. */
export interface HeapItem {
  heapIndex: number;
}

/** Room that a heap keeps even when it is empty, so that a small one never allocates. */
const KEPT_ITEMS = 1024;

/**
 * A heap of items by numeric key, the least first. Each change is O(log size). A node has four
 * children, not two: each item that moves is a cache miss in a large heap, and half as many move.
 */
export class Heap<T extends HeapItem> {
  size = 0;
  readonly #items: (T | undefined)[] = [];
  readonly #keys: number[] = [];

  /** Only for a heap that is not empty. */
  get first(): T {
    return this.#items[0]!;
  }

  /** `Infinity` if the heap is empty. */
  get firstKey(): number {
    return this.size > 0 ? this.#keys[0] : Infinity;
  }

  keyOf(item: T): number {
    return this.#keys[item.heapIndex];
  }

  add(item: T, key: number): void {
    const index = this.size++;
    if (index === this.#items.length) {
      this.#items.push(item);
      this.#keys.push(key);
    }
    this.#settle(item, key, index);
  }

  move(item: T, key: number): void {
    this.#settle(item, key, item.heapIndex);
  }

  remove(item: T): void {
    const items = this.#items;
    const size = --this.size;
    const last = items[size]!;
    items[size] = undefined;
    if (last !== item) this.#settle(last, this.#keys[size], item.heapIndex);
    if (items.length > 4 * size + KEPT_ITEMS) items.length = this.#keys.length = size;
  }

  /** Fills the hole at `index` with `item`, moving the hole up or down until the order holds. */
  #settle(item: T, key: number, index: number): void {
    const keys = this.#keys;
    for (let parent; index > 0 && key < keys[(parent = (index - 1) >> 2)]; index = parent) {
      this.#put(this.#items[parent]!, keys[parent], index);
    }
    for (let child; (child = 4 * index + 1) < this.size; index = child) {
      for (let other = child + 1; other <= 4 * index + 4 && other < this.size; other++) {
        if (keys[other] < keys[child]) child = other;
      }
      if (keys[child] >= key) break;
      this.#put(this.#items[child]!, keys[child], index);
    }
    this.#put(item, key, index);
  }

  #put(item: T, key: number, index: number): void {
    this.#items[index] = item;
    this.#keys[index] = key;
    item.heapIndex = index;
  }
}
