// The `heap` peer: a dirty flag on each operator, and a binary heap on rank and then order of
// creation. It has no paths, limits or parking, and does not survive an operator that throws.

import { ListScope } from "./list-scope.ts";
import type { Runtime } from "./runtime.ts";

/** A position is a rank above a serial number, in one small integer. That allows 64 ranks. */
const SERIAL_BITS = 24;
const BETWEEN_STEPS = 2 ** 30 - 1;

export class HeapOperator {
  declare readonly owner: HeapScheduler;
  declare readonly position: number;
  declare readonly run: () => void;
  dirty = false;
  disposed = false;

  constructor(owner: HeapScheduler, position: number, run: () => void) {
    this.owner = owner;
    this.position = position;
    this.run = run;
  }

  activate(): void {
    if (this.dirty) return;
    this.dirty = true;
    const { owner, position } = this;
    const heap = position > owner.cursor ? owner.thisStep : owner.nextStep;
    let hole = heap.length;
    while (hole > 0) {
      const above = (hole - 1) >> 1;
      if (heap[above].position < position) break;
      heap[hole] = heap[above];
      hole = above;
    }
    heap[hole] = this;
  }
}

function takeFirst(heap: HeapOperator[]): HeapOperator {
  const first = heap[0];
  const moved = heap.pop()!;
  const { length } = heap;
  if (length === 0) return first;
  let hole = 0;
  for (let below = 1; below < length; below = 2 * hole + 1) {
    if (below + 1 < length && heap[below + 1].position < heap[below].position) below++;
    if (moved.position < heap[below].position) break;
    heap[hole] = heap[below];
    hole = below;
  }
  heap[hole] = moved;
  return first;
}

export class HeapScheduler implements Runtime {
  readonly clock = { time: 0 };
  thisStep: HeapOperator[] = [];
  nextStep: HeapOperator[] = [];
  cursor = BETWEEN_STEPS;
  serial = 0;

  scope(): ListScope<HeapOperator> {
    return new ListScope(this);
  }

  nextPosition(rank: number): number {
    return (rank << SERIAL_BITS) + this.serial++;
  }

  create(run: () => void, rank: number): HeapOperator {
    return new HeapOperator(this, this.nextPosition(rank), run);
  }

  step(): void {
    const heap = this.nextStep;
    this.nextStep = this.thisStep;
    this.thisStep = heap;
    while (heap.length > 0) {
      const next = takeFirst(heap);
      next.dirty = false;
      if (next.disposed) continue;
      this.cursor = next.position;
      next.run();
    }
    this.cursor = BETWEEN_STEPS;
  }
}
