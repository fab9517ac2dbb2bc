// The `array` peer is the queue that a Timely-style runtime would otherwise have: an array of paths,
// which is sorted and deduplicated at each step. It neither checks nor copies a path.

import { SortedPaths, isUnder, order } from "../queue/map.ts";
import type { Segments } from "../queue/queue.ts";

interface Timer {
  path: Segments;
  deadline: number;
}

export class SortedArrayQueue extends SortedPaths {
  declare readonly now: () => number;
  pending: Segments[] = [];
  /** The earliest comes first. */
  timers: Timer[] = [];

  constructor({ now }: { now: () => number }) {
    super();
    this.now = now;
  }

  activate(path: Segments): void {
    this.pending.push(path);
  }

  activateAfter(path: Segments, ms: number): void {
    const { timers } = this;
    const deadline = this.now() + ms;
    let hole = timers.length;
    for (; hole > 0 && timers[hole - 1].deadline > deadline; hole--)
      timers[hole] = timers[hole - 1];
    timers[hole] = { path, deadline };
  }

  cancelTimers(prefix: Segments): void {
    this.timers = this.timers.filter(({ path }) => !isUnder(path, prefix));
  }

  pendingIn(): number | undefined {
    if (this.pending.length > 0) return 0;
    return this.timers.length > 0 ? Math.max(this.timers[0].deadline - this.now(), 0) : undefined;
  }

  advance(): void {
    const { pending, timers } = this;
    let due = 0;
    for (const time = this.now(); due < timers.length && timers[due].deadline <= time; due++) {
      pending.push(timers[due].path);
    }
    if (due > 0) timers.splice(0, due);
    pending.sort(order);
    let kept = 0;
    for (const path of pending) {
      if (kept === 0 || order(pending[kept - 1], path) !== 0) pending[kept++] = path;
    }
    pending.length = kept;
    this.active = pending;
    this.pending = [];
    this.steps++;
  }
}
