// The peer for any keys: a `Set` that is sorted in the operator's turn, and a `Map` of timers.

import { UNSET, type DeadlineHeap, type Timed } from "./deadline-heap.ts";
import type { Clock, Keys, Operator, Visit } from "./runtime.ts";

/** What a set of keys needs of the peer's scheduler. */
interface Host {
  readonly clock: Clock;
  readonly deadlines: DeadlineHeap;
  operator(run: () => void, rank: number): Operator;
}

class KeyTimer implements Timed {
  declare readonly owner: KeySet;
  declare readonly key: number;
  deadline = 0;
  slot = UNSET;

  constructor(owner: KeySet, key: number) {
    this.owner = owner;
    this.key = key;
  }

  activate(): void {
    this.owner.timers.delete(this.key);
    this.owner.activate(this.key);
  }
}

export class KeySet implements Keys {
  declare readonly host: Host;
  declare readonly operator: Operator;
  readonly active = new Set<number>();
  readonly timers = new Map<number, KeyTimer>();

  constructor(host: Host, visit: Visit) {
    this.host = host;
    this.operator = host.operator(() => {
      const ordered = new Uint32Array(this.active.size);
      let filled = 0;
      for (const key of this.active) ordered[filled++] = key;
      this.active.clear();
      ordered.sort();
      for (let i = 0; i < filled; i++) visit(ordered[i]);
    }, 0);
  }

  activate(key: number): void {
    this.active.add(key);
    this.operator.activate();
  }

  activateEach(keys: Uint32Array): void {
    for (let i = 0; i < keys.length; i++) this.active.add(keys[i]);
    this.operator.activate();
  }

  debounce(key: number, ms: number): void {
    let timer = this.timers.get(key);
    if (timer === undefined) this.timers.set(key, (timer = new KeyTimer(this, key)));
    this.host.deadlines.set(timer, this.host.clock.time + ms);
  }
}
