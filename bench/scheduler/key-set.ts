// The peer for any keys: the `radix` list of the `ids` suite, which the operator empties in its
// turn, and a `Map` of timers. A `Set` in place of the list is slower on every load.

import { RadixList } from "../ids/radix.ts";
import { UNSET, type DeadlineHeap, type Timed } from "./deadline-heap.ts";
import type { Clock, Keys, Operator, Visit } from "./runtime.ts";

/** What a set of keys needs of the peer's scheduler. */
interface Host {
  readonly clock: Clock;
  readonly deadlines: DeadlineHeap;
  create(run: () => void, rank: number): Operator;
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
  readonly active = new RadixList();
  readonly timers = new Map<number, KeyTimer>();

  constructor(host: Host, visit: Visit) {
    this.host = host;
    this.operator = host.create(() => {
      const ordered = this.active.take();
      for (let i = 0; i < ordered.length; i++) visit(ordered[i]);
    }, 0);
  }

  activate(key: number): void {
    this.active.add(key);
    this.operator.activate();
  }

  activateEach(keys: Uint32Array): void {
    this.active.addAll(keys);
    this.operator.activate();
  }

  debounce(key: number, ms: number): void {
    let timer = this.timers.get(key);
    if (timer === undefined) this.timers.set(key, (timer = new KeyTimer(this, key)));
    this.host.deadlines.set(timer, this.host.clock.time + ms);
  }
}
