// The peer for keys below a known count, whose deadlines only move later. Moving one writes a typed
// array, and the key's entry in the heap is looked at again when its old time comes.

import type { Clock, TimedKeys, Visit } from "./runtime.ts";

export class LazyHeap implements TimedKeys {
  declare readonly clock: Clock;
  declare readonly visit: Visit;
  /** By key, with 0 for a key that is not in the heap. */
  declare readonly deadlines: Float64Array;
  readonly times: number[] = [];
  readonly keys: number[] = [];

  constructor(clock: Clock, visit: Visit, count: number) {
    this.clock = clock;
    this.visit = visit;
    this.deadlines = new Float64Array(count);
  }

  debounce(key: number, ms: number): void {
    const deadline = Math.ceil(this.clock.time + ms);
    if (this.deadlines[key] === 0) this.add(key, deadline);
    this.deadlines[key] = deadline;
  }

  /** Visits the keys that are due. */
  collect(): void {
    const { times, keys, deadlines } = this;
    const now = this.clock.time;
    while (times.length > 0 && times[0] <= now) {
      const key = keys[0];
      this.dropFirst();
      if (deadlines[key] > now) this.add(key, deadlines[key]);
      else {
        deadlines[key] = 0;
        this.visit(key);
      }
    }
  }

  add(key: number, time: number): void {
    const { times, keys } = this;
    let hole = times.length;
    for (let above = (hole - 1) >> 1; hole > 0 && time < times[above]; above = (hole - 1) >> 1) {
      times[hole] = times[above];
      keys[hole] = keys[above];
      hole = above;
    }
    times[hole] = time;
    keys[hole] = key;
  }

  dropFirst(): void {
    const { times, keys } = this;
    const time = times.pop()!;
    const key = keys.pop()!;
    const { length } = times;
    if (length === 0) return;
    let hole = 0;
    for (let below = 1; below < length; below = 2 * hole + 1) {
      if (below + 1 < length && times[below + 1] < times[below]) below++;
      if (time <= times[below]) break;
      times[hole] = times[below];
      keys[hole] = keys[below];
      hole = below;
    }
    times[hole] = time;
    keys[hole] = key;
  }
}
