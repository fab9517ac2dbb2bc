import type { Path } from "../common/path.js";
import { Loggable } from "../common/protocols.js";
import { Steps, type PendingSet } from "./pending-set.js";

/** The calls of a queue that a handle passes its path to. */
interface PathCalls {
  activate(path: Path): void;
  activateAfter(path: Path, ms: number): void;
  activateWithin(path: Path, ms: number): void;
  debounce(path: Path, ms: number): void;
  cancelTimers(prefix: Path): void;
}

/** Activates one path of one queue. Get one from `queue.activator(path)`; it needs no disposal. */
export class Activator extends Loggable {
  // A repeat reads only these two. Coming first, they share a cache line with the object's header;
  // and starting with a value of their own kind, they need no type check.
  #pendingInStep = -1;
  readonly #steps = new Steps();
  readonly #pendingSet: PendingSet;
  readonly #encoded: unknown;
  readonly #queue: PathCalls;
  /** Never frozen or shared: engines read frozen arrays more slowly. */
  readonly #segments: readonly number[];
  #path: readonly number[] | undefined;

  private constructor(queue: PathCalls, pendingSet: PendingSet, segments: readonly number[]) {
    super();
    if (!segments) throw new TypeError("Activator: get one from queue.activator(path)");
    this.#queue = queue;
    this.#steps = pendingSet.steps;
    this.#pendingSet = pendingSet;
    // A slice has no spare room, which an array built by pushing has.
    this.#segments = segments.slice();
    this.#encoded = pendingSet.pending.encode(this.#segments);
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
    if (this.#pendingInStep === this.#steps.count) return;
    if (!this.#pendingSet.pending.addEncoded(this.#encoded)) this.#queue.activate(this.#segments);
    this.#pendingInStep = this.#steps.count;
  }

  /** As the queue's `activateAfter`. */
  activateAfter(ms: number): void {
    if (isImmediate(ms)) this.activate();
    else this.#queue.activateAfter(this.#segments, ms);
  }

  /** As the queue's `activateWithin`. */
  activateWithin(ms: number): void {
    if (isImmediate(ms)) this.activate();
    else this.#queue.activateWithin(this.#segments, ms);
  }

  /** As the queue's `debounce`. */
  debounce(ms: number): void {
    if (isImmediate(ms)) this.activate();
    this.#queue.debounce(this.#segments, isImmediate(ms) ? Infinity : ms);
  }

  /** As the queue's `cancelTimers`: drops the timers of this path, and of every path under it. */
  cancelTimers(): void {
    this.#queue.cancelTimers(this.#segments);
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return "Activator";
  }

  /** @internal */
  protected summaryForLog(): object {
    const pending = this.#pendingInStep === this.#steps.count && !this.#pendingSet.disposed;
    return { path: this.path, pending };
  }
}

/** Whether a delay means now. Anything else, valid or not, is for the queue to judge. */
export function isImmediate(ms: unknown): boolean {
  return typeof ms === "number" && ms <= 0;
}
