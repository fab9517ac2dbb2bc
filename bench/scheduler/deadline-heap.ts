// The peer's timers: a binary heap whose items know their places, so that any can move or leave.

/** The slot of an item that has no deadline. */
export const UNSET = -1;

export interface Timed {
  deadline: number;
  slot: number;
  /** Called once the deadline has come. */
  activate(): void;
}

export class DeadlineHeap {
  readonly items: Timed[] = [];

  set(item: Timed, deadline: number): void {
    item.deadline = Math.ceil(deadline);
    this.place(item, item.slot === UNSET ? this.items.push(item) - 1 : item.slot);
  }

  remove(item: Timed): void {
    if (item.slot === UNSET) return;
    const moved = this.items.pop()!;
    if (moved !== item) this.place(moved, item.slot);
    item.slot = UNSET;
  }

  fireDue(now: number): void {
    const { items } = this;
    while (items.length > 0 && items[0].deadline <= now) {
      const first = items[0];
      this.remove(first);
      first.activate();
    }
  }

  /** Moves the hole up or down until `item` fits in it. */
  place(item: Timed, hole: number): void {
    const { items } = this;
    const { deadline } = item;
    while (hole > 0) {
      const above = (hole - 1) >> 1;
      if (items[above].deadline <= deadline) break;
      (items[hole] = items[above]).slot = hole;
      hole = above;
    }
    for (let below = 2 * hole + 1; below < items.length; below = 2 * hole + 1) {
      if (below + 1 < items.length && items[below + 1].deadline < items[below].deadline) below++;
      if (deadline <= items[below].deadline) break;
      (items[hole] = items[below]).slot = hole;
      hole = below;
    }
    (items[hole] = item).slot = hole;
  }
}
