// Gives each item of a list an integer label, so that comparing labels compares places. The
// scheduler lists its nodes in path order, and then never has to compare two paths.
//
// This is the list labelling of Bender, Cole, Demaine, Farach-Colton and Zito (2002). An item takes
// the label after its predecessor's. If that is taken, the labels of the smallest aligned range
// around it that is sparse enough are spread out evenly, for O(log n) an insertion, amortized.

export interface OrderItem {
  label: number;
  previous: OrderItem | undefined;
  next: OrderItem | undefined;
}

/** Labels stay small integers in every engine. */
const LABEL_BITS = 30;
export const LABEL_LIMIT = 2 ** LABEL_BITS;

/** The labels of an item that has yet to enter the list, and of one that is done with it. */
export const UNLISTED = -1;
export const REMOVED = -2;

/** Takes the items from `first` to `last` out of their list. The caller then has it `forget` each. */
export function cutOut({ previous }: OrderItem, { next }: OrderItem): void {
  if (previous !== undefined) previous.next = next;
  if (next !== undefined) next.previous = previous;
}

/** The first item has label 0, is made by the caller, and is removed last. */
export class OrderList {
  #size = 1;

  insertAfter(previous: OrderItem, item: OrderItem): void {
    const { next } = previous;
    item.previous = previous;
    item.next = next;
    previous.next = item;
    if (next !== undefined) next.previous = item;
    this.#size++;
    if (previous.label + 1 < (next === undefined ? LABEL_LIMIT : next.label))
      item.label = previous.label + 1;
    else this.#spreadAround(item, previous.label);
  }

  /** Marks an item as removed. If it was listed, {@link cutOut} has taken it out. */
  forget(item: OrderItem): void {
    if (item.label !== UNLISTED) this.#size--;
    item.label = REMOVED;
    item.previous = item.next = undefined;
  }

  #spreadAround(item: OrderItem, label: number): void {
    // A range twice as wide may hold this many times more: just enough for the widest to hold all.
    const ratio = (2 * this.#size) ** (1 / LABEL_BITS);
    let first = item;
    let last = item;
    let count = 1;
    for (let bits = 1, allowed = ratio; ; bits++, allowed *= ratio) {
      const width = 1 << bits;
      const base = label & -width;
      for (; first.previous && first.previous.label >= base; count++) first = first.previous;
      for (; last.next && last.next.label < base + width; count++) last = last.next;
      if (count > allowed) continue;
      for (let i = 0; i < count; i++, first = first.next!) {
        first.label = (base + i * (width / count)) | 0;
      }
      return;
    }
  }
}
