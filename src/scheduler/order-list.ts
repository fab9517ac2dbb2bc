// Gives each item of a list an integer label, so that comparing labels compares places. The
// scheduler lists its nodes in path order, and then never has to compare two paths.
//
// This is the list labelling of Bender, Cole, Demaine, Farach-Colton and Zito (2002). An item takes
// the label after its predecessor's. If that is taken, the labels of the smallest aligned range
// around it that is sparse enough are spread out evenly, for O(log n) an insertion, amortized.

/** Labels stay small integers in every engine. */
const LABEL_BITS = 30;
export const LABEL_LIMIT = 1 << LABEL_BITS;

/** The label of an item that has left the list. */
export const REMOVED = -1;

// These fields are under symbols, which leaves every ordinary name to an operator's user.
export const LABEL: unique symbol = Symbol("label");
export const PREVIOUS: unique symbol = Symbol("previous");
export const NEXT: unique symbol = Symbol("next");

export interface OrderItem {
  [LABEL]: number;
  [PREVIOUS]: OrderItem | undefined;
  [NEXT]: OrderItem | undefined;
}

/** The first item has label 0, is made by the caller, and is removed last. */
export class OrderList {
  #size = 1;

  insertAfter(previous: OrderItem, item: OrderItem): void {
    const next = previous[NEXT];
    // Until it has a label of its own, it takes one that keeps the list in order.
    item[LABEL] = previous[LABEL];
    item[PREVIOUS] = previous;
    item[NEXT] = next;
    previous[NEXT] = item;
    if (next !== undefined) next[PREVIOUS] = item;
    this.#size++;
    if (previous[LABEL] + 1 < (next === undefined ? LABEL_LIMIT : next[LABEL]))
      item[LABEL] = previous[LABEL] + 1;
    else this.#spreadAround(item, previous[LABEL]);
  }

  remove(item: OrderItem): void {
    const previous = item[PREVIOUS];
    const next = item[NEXT];
    if (previous !== undefined) previous[NEXT] = next;
    if (next !== undefined) next[PREVIOUS] = previous;
    item[LABEL] = REMOVED;
    item[PREVIOUS] = item[NEXT] = undefined;
    this.#size--;
  }

  #spreadAround(item: OrderItem, label: number): void {
    // A range that is twice as wide may hold `ratio` times as many items. The ratio is just large
    // enough for the widest range to hold them all.
    const ratio = (2 * this.#size) ** (1 / LABEL_BITS);
    let first = item;
    let last = item;
    let count = 1;
    for (let bits = 1, allowed = ratio; ; bits++, allowed *= ratio) {
      const width = 1 << bits;
      const base = label & -width;
      for (; first[PREVIOUS] && first[PREVIOUS][LABEL] >= base; count++) first = first[PREVIOUS];
      for (; last[NEXT] && last[NEXT][LABEL] < base + width; count++) last = last[NEXT];
      if (count > allowed) continue;
      for (let i = 0; i < count; i++, first = first[NEXT]!) {
        first[LABEL] = (base + i * (width / count)) | 0;
      }
      return;
    }
  }
}
