// How a scheduler reaches its queue. Every activation for the next step is stored there, so the
// queue's counts, limits and parking hold for operators too.

import type { Activator } from "../queue/activator.js";
import { internalsOf, type QueueInternals } from "../queue/internals.js";
import type { PendingSet } from "../queue/pending-set.js";
import type { ActivationQueue } from "../queue/types.js";
import type { PathStore } from "../store/store.js";

export interface QueueLink {
  /** The fast route for operators. When it refuses one, call the queue's `activate`. */
  readonly pendingSet: {
    readonly steps: { readonly count: number };
    readonly pending: Pick<PathStore, "encode" | "encodeExtension" | "addExtension">;
  };
  /**
   * Advances the queue, in which `asked` counts the distinct paths that came through this link.
   * Returns true if those are the whole active set, so that nobody need read it.
   */
  advance(asked: { readonly askedCount: number }): boolean;
  /** For a path that has come through this link since the link last saw the queue advance. */
  repeat(encoded: unknown): void;
  debounce(path: readonly number[], ms: number): void;
  /** Has the queue call `listener` when pending work may have gone without a step. */
  watchDrops(listener: (() => void) | undefined): void;
}

export function linkTo(queue: ActivationQueue): QueueLink {
  const internals = internalsOf(queue);
  return internals?.queue === queue ? new DirectLink(queue, internals) : new PublicLink(queue);
}

class DirectLink implements QueueLink {
  readonly watchDrops: QueueLink["watchDrops"];
  declare readonly pendingSet: PendingSet;
  readonly #queue: ActivationQueue;
  /** What `steps` counts, unless someone else has advanced the queue. */
  #ownStep = 0;

  constructor(queue: ActivationQueue, { pendingSet, watchDrops }: QueueInternals) {
    this.watchDrops = watchDrops;
    this.pendingSet = pendingSet;
    this.#queue = queue;
    this.#ownStep = pendingSet.steps.count;
  }

  advance(asked: { readonly askedCount: number }): boolean {
    const { pendingSet } = this;
    const step = this.#ownStep;
    if (pendingSet.steps.count === step) pendingSet.knownDistinct = asked.askedCount;
    this.#queue.advance();
    this.#ownStep = pendingSet.steps.count;
    return pendingSet.steps.count === step + 1 && pendingSet.active.count === asked.askedCount;
  }

  repeat(): void {}

  debounce(path: readonly number[], ms: number): void {
    this.#queue.debounce(path, ms);
  }
}

/** For an object that only forwards a queue's public members. It encodes an operator as a handle. */
class PublicLink implements QueueLink {
  readonly pendingSet = {
    steps: { count: 0 },
    pending: {
      encode: (path: readonly number[]) => path,
      encodeExtension: (prefix: readonly number[], segment: number) =>
        this.#queue.activator([...prefix, segment]),
      addExtension(activator: Activator): boolean {
        activator.activate();
        return true;
      },
    },
  };
  readonly #queue: ActivationQueue;

  constructor(queue: ActivationQueue) {
    this.#queue = queue;
  }

  advance(): boolean {
    this.#queue.advance();
    this.pendingSet.steps.count++;
    return false;
  }

  /** Only the handle knows whether someone else has advanced the queue. */
  repeat(activator: Activator): void {
    activator.activate();
  }

  /** Through a handle, which even a wrapper that does not forward `debounce` can give. */
  debounce(path: readonly number[], ms: number): void {
    this.#queue.activator(path).debounce(ms);
  }

  watchDrops(): void {}
}
