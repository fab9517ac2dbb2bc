// The `heap` peer of ../scheduler/peers.ts, with what an engine's author would add to it: a second
// heap for deadlines, and a shared bitset for threads. An operator has one deadline, and nothing is
// checked or limited.

import { HeapOperator, HeapScheduler } from "../scheduler/peers.ts";
import { DeadlineHeap, UNSET, type Timed } from "./deadline-heap.ts";
import { KeySet } from "./key-set.ts";
import { LazyHeap } from "./lazy-heap.ts";
import type { Keys, Operator, Runtime, Scope, Sender, TimedKeys, Visit } from "./runtime.ts";

class TimedOperator extends HeapOperator implements Operator, Timed {
  declare readonly host: HeapRuntime;
  deadline = 0;
  slot = UNSET;

  constructor(host: HeapRuntime, rank: number, run: () => void) {
    super(host.scheduler, host.scheduler.nextPosition(rank), run);
    this.host = host;
  }

  debounce(ms: number): void {
    this.host.deadlines.set(this, this.host.clock.time + ms);
  }

  activateAfter(ms: number): void {
    this.debounce(ms);
  }

  activateWithin(ms: number): void {
    if (this.slot === UNSET || this.host.clock.time + ms < this.deadline) this.debounce(ms);
  }

  cancelTimers(): void {
    this.host.deadlines.remove(this);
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

export class HeapRuntime implements Runtime {
  readonly clock = { time: 0 };
  readonly scheduler = new HeapScheduler();
  readonly deadlines = new DeadlineHeap();
  readonly scopes: Operator[][] = [];
  /** Looked at before each step. */
  readonly sources: { collect(): void }[] = [];

  operator(run: () => void, rank: number): Operator {
    return new TimedOperator(this, rank, run);
  }

  scope(): Scope {
    const members: Operator[] = [];
    this.scopes.push(members);
    return { operator: (run, { rank }) => members[members.push(this.operator(run, rank)) - 1] };
  }

  step(): void {
    const { sources } = this;
    this.deadlines.fireDue(this.clock.time);
    for (let i = 0; i < sources.length; i++) sources[i].collect();
    this.scheduler.step();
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
