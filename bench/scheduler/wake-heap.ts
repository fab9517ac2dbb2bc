// The `heap` peer, with what an engine's author would add to it for other kinds of wake-up: a second
// heap for deadlines, and a shared bitset for threads. An operator has one deadline. These are
// subclasses, so that a load which needs none of this does not make the peer pay for it.

import { DeadlineHeap, UNSET, type Timed } from "./deadline-heap.ts";
import { HeapOperator, HeapScheduler } from "./heap.ts";
import { KeySet } from "./key-set.ts";
import { LazyHeap } from "./lazy-heap.ts";
import { ListScope } from "./list-scope.ts";
import type { Keys, Operator, Sender, TimedKeys, Visit, WakeRuntime } from "./runtime.ts";

class DeadlineOperator extends HeapOperator implements Timed {
  declare readonly owner: WakeHeapScheduler;
  deadline = 0;
  slot = UNSET;

  debounce(ms: number): void {
    this.owner.deadlines.set(this, this.owner.clock.time + ms);
  }

  activateAfter(ms: number): void {
    this.debounce(ms);
  }

  activateWithin(ms: number): void {
    if (this.slot === UNSET || this.owner.clock.time + ms < this.deadline) this.debounce(ms);
  }

  cancelTimers(): void {
    this.owner.deadlines.remove(this);
  }
}

/** A bit for each operator, in memory that another thread could write. */
class SharedBits implements Sender {
  declare readonly operators: Operator[];
  declare readonly words: Int32Array;

  constructor(operators: Operator[], count: number) {
    this.operators = operators;
    this.words = new Int32Array(new SharedArrayBuffer(4 * Math.ceil(count / 32)));
  }

  activateExtension(segment: number): void {
    Atomics.or(this.words, segment >> 5, 1 << segment);
  }

  collect(): void {
    const { words, operators } = this;
    for (let index = 0; index < words.length; index++) {
      if (words[index] === 0) continue;
      let raised = Atomics.exchange(words, index, 0);
      while (raised !== 0) {
        const lowest = raised & -raised;
        operators[32 * index + 31 - Math.clz32(lowest)].activate();
        raised ^= lowest;
      }
    }
  }
}

export class WakeHeapScheduler extends HeapScheduler implements WakeRuntime {
  readonly deadlines = new DeadlineHeap();
  readonly scopes: Operator[][] = [];
  /** These are looked at before each step. */
  readonly sources: { collect(): void }[] = [];

  override create(run: () => void, rank: number): DeadlineOperator {
    return new DeadlineOperator(this, this.nextPosition(rank), run);
  }

  override scope(): ListScope<DeadlineOperator> {
    const scope = new ListScope<DeadlineOperator>(this);
    this.scopes.push(scope.operators);
    return scope;
  }

  override step(): void {
    const { sources } = this;
    this.deadlines.fireDue(this.clock.time);
    for (let i = 0; i < sources.length; i++) sources[i].collect();
    super.step();
  }

  activatePath(path: number[]): void {
    this.scopes[path[0]][path[1]].activate();
  }

  share(scope: number, extensions: number): Sender {
    const bits = new SharedBits(this.scopes[scope], extensions);
    this.sources.push(bits);
    return bits;
  }

  keys(visit: Visit): Keys {
    return new KeySet(this, visit);
  }

  denseKeys(visit: Visit, count: number): TimedKeys {
    const heap = new LazyHeap(this.clock, visit, count);
    this.sources.push(heap);
    return heap;
  }
}
