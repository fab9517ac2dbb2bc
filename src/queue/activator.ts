import { Loggable, SUMMARY } from "../common/protocols.js";
import type { Encoded } from "../store/store.js";
import type { Core } from "./core.js";
import { Steps } from "./stores.js";
import { TimerKind } from "./timers/rows.js";

/** Activates one path of one queue. Get one from `queue.activator(path)`; it needs no disposal. */
export class Activator extends Loggable {
  // A repeat reads only these two fields. They come first, to share a cache line with the object's
  // header. Each starts with a value of its final type, so V8 need not check the type at each read.
  #pendingInStep = -1;
  readonly #steps = new Steps();
  readonly #core: Core;
  readonly #encoded: Encoded;
  readonly #segments: readonly number[];
  #path: readonly number[] | undefined;

  private constructor(core: Core, segments: readonly number[]) {
    super();
    if (!segments) throw new TypeError("Activator: get one from queue.activator(path)");
    this.#steps = core.stores.steps;
    this.#core = core;
    // A slice has no spare room, which an array built by pushing has.
    this.#segments = segments.slice();
    this.#encoded = core.stores.pending.encode(this.#segments);
  }

  /** The path that this handle activates. It is a copy, which the handle never reads. */
  get path(): readonly number[] {
    return (this.#path ??= [...this.#segments]);
  }

  /**
   * Queues the path for the next `advance()`. A repeat before then costs one comparison.
   *
   * @throws CapacityError if the queue is full. The handle can try again.
   */
  activate(): void {
    if (this.#pendingInStep === this.#steps.count) return;
    const core = this.#core;
    if (!core.stores.pending.addEncoded(this.#encoded)) core.activate("activate", this.#encoded);
    this.#pendingInStep = this.#steps.count;
  }

  /** As the queue's `activateAfter`. */
  activateAfter(ms: number): void {
    this.#core.timers.set(this.#segments, TimerKind.After, ms, this);
  }

  /** As the queue's `activateWithin`. */
  activateWithin(ms: number): void {
    this.#core.timers.set(this.#segments, TimerKind.Within, ms, this);
  }

  /** As the queue's `debounce`. */
  debounce(ms: number): void {
    this.#core.timers.set(this.#segments, TimerKind.Debounce, ms, this);
  }

  /** As the queue's `cancelTimers`: drops the timers of this path, and of every path under it. */
  cancelTimers(): void {
    this.#core.cancelTimers(this.#segments);
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return "Activator";
  }

  /** @internal */
  protected [SUMMARY](): object {
    const pending = this.#pendingInStep === this.#steps.count && !this.#core.stores.disposed;
    return { path: [...this.#segments], pending };
  }
}
