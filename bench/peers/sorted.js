// Two peers that keep their active set as a sorted array. Neither checks nor copies a path.

function order(a, b) {
  for (let i = 0, end = Math.min(a.length, b.length); i < end; i++) {
    if (a[i] !== b[i]) return a[i] - b[i];
  }
  return a.length - b.length;
}

function isUnder(path, prefix) {
  let depth = 0;
  while (depth < prefix.length && path[depth] === prefix[depth]) depth++;
  return depth === prefix.length;
}

class Handle {
  queuedAt = -1;

  constructor(queue, path) {
    this.queue = queue;
    this.path = path;
  }

  activate() {
    const { queue } = this;
    if (this.queuedAt !== queue.steps) queue.activate(this.path);
    this.queuedAt = queue.steps;
  }
}

class ArrayQueue {
  active = [];
  steps = 0;

  activator(path) {
    return new Handle(this, path);
  }

  advance() {
    this.active = this.takeSorted();
    this.steps++;
  }

  forExtensions(prefix, action) {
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
  pending = [];
  distinct = 0;

  activate(path) {
    if (this.pending.push(path) > Math.max(1024, 2 * this.distinct))
      this.pending = this.takeSorted();
  }

  takeSorted() {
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
  pending = new Map();

  activate(path) {
    this.pending.set(path.join(), path);
  }

  takeSorted() {
    const paths = Array.from(this.pending.values());
    this.pending.clear();
    return paths.sort(order);
  }
}
