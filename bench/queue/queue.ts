// What a queue must offer to be raced. Peers `declare` the fields that their constructors set: a
// field that starts as `undefined` would make the engine forget its type, and slow the peer.

export type Segments = readonly number[];
export type Action = (segment: number) => void;

export interface Handle {
  activate(): void;
}

export interface Queue {
  activate(path: Segments): void;
  activator(path: Segments): Handle;
  advance(): void;
  forExtensions(prefix: Segments, action: Action): void;
  dispose?(): void;
}

type CountingQueue = Queue & { steps: number };

/** A handle that skips repeats within a step, as this library's does. */
export class StepHandle implements Handle {
  declare readonly queue: CountingQueue;
  declare readonly path: Segments;
  queuedAt = -1;

  constructor(queue: CountingQueue, path: Segments) {
    this.queue = queue;
    this.path = path;
  }

  activate(): void {
    const { queue } = this;
    if (this.queuedAt === queue.steps) return;
    this.queuedAt = queue.steps;
    queue.activate(this.path);
  }
}
