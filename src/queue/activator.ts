import type { ActivationQueue } from "./types.js";

/** Counts a queue's `advance()` calls, so a handle can tell whether its path is still pending. */
export class Steps {
  count = 0;
}

/** Activates one path of one queue. Get one from `queue.activator(path)`; it needs no disposal. */
export class Activator {
  // A repeat reads only these two. Coming first, they share a cache line with the object's header;
  // and starting with a value of their own kind, they need no type check.
  #pendingIn = -1;
  readonly #steps = new Steps();
  readonly #queue: ActivationQueue;
  /** Never frozen or shared: engines read frozen arrays more slowly. */
  readonly #segments: readonly number[];
  #path: readonly number[] | undefined;

  private constructor(queue: ActivationQueue, steps: Steps, segments: readonly number[]) {
    if (!segments) throw new TypeError("Activator: get one from queue.activator(path)");
    this.#queue = queue;
    this.#steps = steps;
    // A slice has no spare room, which an array built by pushing has.
    this.#segments = segments.slice();
  }

  /** The path that this handle activates, frozen. */
  get path(): readonly number[] {
    return (this.#path ??= Object.freeze([...this.#segments]));
  }

  /**
   * Queues the path for the next `advance()`. A repeat before then costs one comparison.
   *
   * @throws CapacityError if the queue is full. The handle can try again.
   */
  activate(): void {
    if (this.#pendingIn === this.#steps.count) return;
    this.#queue.activate(this.#segments);
    this.#pendingIn = this.#steps.count;
  }

  /** As {@link ActivationQueue.activateAfter}. */
  activateAfter(ms: number): void {
    if (isImmediate(ms)) this.activate();
    else this.#queue.activateAfter(this.#segments, ms);
  }

  /** As {@link ActivationQueue.activateWithin}. */
  activateWithin(ms: number): void {
    if (isImmediate(ms)) this.activate();
    else this.#queue.activateWithin(this.#segments, ms);
  }
}

/** Whether a delay means now. Anything else, valid or not, is for the queue to judge. */
export function isImmediate(ms: unknown): boolean {
  return typeof ms === "number" && ms <= 0;
}
