/** An item that remembers its place in a {@link Heap}, so that it can leave from the middle. */
export interface HeapItem {
  heapIndex: number;
}

/** A binary min-heap. `add` and `remove` are O(log size). */
export class Heap<T extends HeapItem> {
  readonly #items: T[] = [];
  readonly #precedes: (a: T, b: T) => boolean;

  constructor(precedes: (a: T, b: T) => boolean) {
    this.#precedes = precedes;
  }

  get size(): number {
    return this.#items.length;
  }

  get first(): T | undefined {
    return this.#items.length > 0 ? this.#items[0] : undefined;
  }

  add(item: T): void {
    this.#settle(item, this.#items.push(item) - 1);
  }

  remove(item: T): void {
    const items = this.#items;
    const last = items[items.length - 1];
    // Unlike `pop` in optimized code, this lets V8 give back the array's spare room.
    items.length--;
    if (last !== item) this.#settle(last, item.heapIndex);
  }

  /** Fills the hole at `index` with `item`, moving the hole up or down until the order holds. */
  #settle(item: T, index: number): void {
    const items = this.#items;
    for (
      let parent;
      index > 0 && this.#precedes(item, items[(parent = (index - 1) >> 1)]);
      index = parent
    ) {
      this.#put(items[parent], index);
    }
    for (let child; (child = 2 * index + 1) < items.length; index = child) {
      if (child + 1 < items.length && this.#precedes(items[child + 1], items[child])) child++;
      if (!this.#precedes(items[child], item)) break;
      this.#put(items[child], index);
    }
    this.#put(item, index);
  }

  #put(item: T, index: number): void {
    this.#items[index] = item;
    item.heapIndex = index;
  }
}
