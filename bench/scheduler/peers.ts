// What an engine's author would write instead of `Scheduler`. Both peers run operators in order,
// and in the same step when an earlier one asks. Neither has paths, timers, limits or parking, and
// neither survives a throw. They `declare` fields for the reason given in ../peers/queue.ts.

export interface Operator {
  activate(): void;
}

export interface Scope {
  scope(): Scope;
  operator(run: () => void): Operator;
  dispose(): void;
}

/** What the loads need of a scheduler. */
export interface Runtime {
  scope(): Scope;
  /** Returns how many operators ran. */
  step(): number;
}

type Disposable = Operator & { disposed: boolean };

interface Factory {
  create(run: () => void): Disposable;
}

class ListScope implements Scope {
  declare readonly factory: Factory;
  readonly operators: Disposable[] = [];
  readonly scopes: ListScope[] = [];

  constructor(factory: Factory) {
    this.factory = factory;
  }

  scope(): Scope {
    const inner = new ListScope(this.factory);
    this.scopes.push(inner);
    return inner;
  }

  operator(run: () => void): Operator {
    const created = this.factory.create(run);
    this.operators.push(created);
    return created;
  }

  dispose(): void {
    for (const inner of this.scopes) inner.dispose();
    for (const each of this.operators) each.disposed = true;
  }
}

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

/** A dirty flag on each operator, and a binary heap on rank and then order of creation. */
export class HeapScheduler implements Runtime, Factory {
  thisStep: HeapOperator[] = [];
  nextStep: HeapOperator[] = [];
  cursor = BETWEEN_STEPS;
  serial = 0;

  scope(): Scope {
    return new ListScope(this);
  }

  nextPosition(rank: number): number {
    return (rank << SERIAL_BITS) + this.serial++;
  }

  create(run: () => void): Disposable {
    const created = new HeapOperator(this, this.nextPosition(0), run);
    created.activate();
    return created;
  }

  step(): number {
    const heap = this.nextStep;
    this.nextStep = this.thisStep;
    this.thisStep = heap;
    let runs = 0;
    while (heap.length > 0) {
      const next = takeFirst(heap);
      next.dirty = false;
      if (next.disposed) continue;
      this.cursor = next.position;
      next.run();
      runs++;
    }
    this.cursor = BETWEEN_STEPS;
    return runs;
  }
}

class PolledOperator {
  declare readonly run: () => void;
  dirty = true;
  disposed = false;

  constructor(run: () => void) {
    this.run = run;
  }

  activate(): void {
    this.dirty = true;
  }
}

/** A dirty flag on each operator, and a look at every one in every step. It has no ranks. */
export class PollingScheduler implements Runtime, Factory {
  all: PolledOperator[] = [];

  scope(): Scope {
    return new ListScope(this);
  }

  create(run: () => void): Disposable {
    const created = new PolledOperator(run);
    this.all.push(created);
    return created;
  }

  step(): number {
    const { all } = this;
    let runs = 0;
    let dead = 0;
    for (let i = 0; i < all.length; i++) {
      const next = all[i];
      if (next.disposed) dead++;
      else if (next.dirty) {
        next.dirty = false;
        next.run();
        runs++;
      }
    }
    if (2 * dead > all.length) this.all = all.filter((each) => !each.disposed);
    return runs;
  }
}
