// Two peers that keep their active set as a sorted array. Neither checks nor copies a path.

import { StepHandle, type Action, type Handle, type Queue, type Segments } from "./queue.ts";

export function order(a: Segments, b: Segments): number {
  for (let i = 0, end = Math.min(a.length, b.length); i < end; i++) {
    if (a[i] !== b[i]) return a[i] - b[i];
  }
  return a.length - b.length;
}

function isUnder(path: Segments, prefix: Segments): boolean {
  let depth = 0;
  while (depth < prefix.length && path[depth] === prefix[depth]) depth++;
  return depth === prefix.length;
}

abstract class ArrayQueue implements Queue {
  active: Segments[] = [];
  steps = 0;

  abstract activate(path: Segments): void;
  /** Empties the pending paths into a sorted array, without repeats. */
  abstract takeSorted(): Segments[];

  activator(path: Segments): Handle {
    return new StepHandle(this, path);
  }

  advance(): void {
    this.active = this.takeSorted();
    this.steps++;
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

/** This library's idea in plain JavaScript: sort and deduplicate whenever the array doubles. */
export class SortQueue extends ArrayQueue {
  pending: Segments[] = [];
  distinct = 0;

  activate(path: Segments): void {
    if (this.pending.push(path) > Math.max(1024, 2 * this.distinct))
      this.pending = this.takeSorted();
  }

  takeSorted(): Segments[] {
    const paths = this.pending.sort(order);
    let end = Math.min(1, paths.length);
    for (let i = 1; i < paths.length; i++)
      if (order(paths[i], paths[end - 1]) > 0) paths[end++] = paths[i];
    this.distinct = paths.length = end;
    this.pending = [];
    return paths;
  }
}

/** What most people write first. */
export class MapQueue extends ArrayQueue {
  pending = new Map<string, Segments>();

  activate(path: Segments): void {
    this.pending.set(path.join(), path);
  }

  takeSorted(): Segments[] {
    const paths = Array.from(this.pending.values());
    this.pending.clear();
    return paths.sort(order);
  }
}
