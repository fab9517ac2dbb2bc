// The `map` peer is what most people write first: a `Map` keyed by the joined path, which is sorted
// into an array at each step. It neither checks nor copies a path.

import { StepHandle, type Action, type Handle, type Queue, type Segments } from "./queue.ts";

export function order(a: Segments, b: Segments): number {
  for (let i = 0, end = Math.min(a.length, b.length); i < end; i++) {
    if (a[i] !== b[i]) return a[i] - b[i];
  }
  return a.length - b.length;
}

export function isUnder(path: Segments, prefix: Segments): boolean {
  let depth = 0;
  while (depth < prefix.length && path[depth] === prefix[depth]) depth++;
  return depth === prefix.length;
}

/** Answers queries from a sorted array of paths. */
export abstract class SortedPaths implements Queue {
  active: Segments[] = [];
  steps = 0;

  abstract activate(path: Segments): void;
  abstract advance(): void;

  activator(path: Segments): Handle {
    return new StepHandle(this, path);
  }

  forExtensions(prefix: Segments, action: Action): void {
    const { active } = this;
    let at = 0;
    for (let end = active.length; at < end;) {
      const middle = (at + end) >> 1;
      if (order(active[middle], prefix) > 0) end = middle;
      else at = middle + 1;
    }
    for (let previous = -1; at < active.length && isUnder(active[at], prefix); at++) {
      const segment = active[at][prefix.length];
      if (segment !== previous) action(segment);
      previous = segment;
    }
  }
}

export class MapQueue extends SortedPaths {
  pending = new Map<string, Segments>();

  activate(path: Segments): void {
    this.pending.set(path.join(), path);
  }

  advance(): void {
    this.active = Array.from(this.pending.values()).sort(order);
    this.pending.clear();
    this.steps++;
  }
}
