export interface TableItem<T> {
  readonly key: number;
  /** The next item of the same bucket. */
  next: T | undefined;
}

/**
 * A hash table of items that carry their own key, in memory that follows its size.
 *
 * A `Map` would not do. In V8, deleting and adding one key again and again takes time in
 * proportion to the whole `Map`, and that is just what a periodic timer does.
 */
export class Table<T extends TableItem<T>> {
  size = 0;
  /** A power of two long: at least `size`, and under four times it. */
  #buckets: (T | undefined)[] = [undefined];

  get(key: number): T | undefined {
    let item = this.#buckets[this.#bucketOf(key)];
    while (item !== undefined && item.key !== key) item = item.next;
    return item;
  }

  /** Takes an item whose key is not in the table. */
  add(item: T): void {
    if (++this.size > this.#buckets.length) this.#rebuild(2 * this.#buckets.length);
    this.#link(item);
  }

  /** Takes an item that is in the table. */
  delete(item: T): void {
    const bucket = this.#bucketOf(item.key);
    let before = this.#buckets[bucket]!;
    if (before === item) this.#buckets[bucket] = item.next;
    else {
      while (before.next !== item) before = before.next!;
      before.next = item.next;
    }
    if (--this.size <= this.#buckets.length / 4 && this.size > 0) this.#rebuild(2 * this.size);
  }

  items(): T[] {
    const items: T[] = [];
    for (let item of this.#buckets) for (; item !== undefined; item = item.next) items.push(item);
    return items;
  }

  #bucketOf(key: number): number {
    // Fibonacci hashing (Knuth), whose leading bits are the good ones.
    const hash = Math.imul(key ^ (key / 2 ** 32), 0x9e3779b9);
    return (hash >>> 1) >>> Math.clz32(this.#buckets.length);
  }

  #link(item: T): void {
    const bucket = this.#bucketOf(item.key);
    item.next = this.#buckets[bucket];
    this.#buckets[bucket] = item;
  }

  #rebuild(length: number): void {
    const items = this.items();
    this.#buckets = Array<T | undefined>(length).fill(undefined);
    for (const item of items) this.#link(item);
  }
}
