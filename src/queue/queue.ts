import { checkFunction } from "../common/checks.js";
import { copyPath, type Path } from "../common/path.js";
import { Resource, SUMMARY } from "../common/protocols.js";
import type { Segments } from "../common/segments.js";
import { readWaitOptions, type WaitOptions } from "../common/waiters.js";
import type { Backend } from "../store/store.js";
import { Activator } from "./activator.js";
import { activateBatch } from "./batches.js";
import { Core } from "./core.js";
import { DOOR, type Door } from "./door.js";
import { readOptions, type ActivationsOptions } from "./options.js";
import type { Stores } from "./stores.js";
import { TimerKind } from "./timers/rows.js";
import type { ActivationQueue, ActivationStats } from "./types.js";

/** The class that each entry point's `Activations` extends. {@link ActivationQueue} documents it. */
export class Queue extends Resource implements ActivationQueue {
  readonly #stores: Stores;
  readonly #core: Core;
  readonly #backend: Backend;

  /** @internal */
  constructor(backend: Backend, options: ActivationsOptions | undefined) {
    super();
    this.#core = new Core(this, backend, readOptions(options));
    this.#stores = this.#core.stores;
    this.#backend = backend;
  }

  get backend(): "wasm" | "js" {
    return this.#backend.name;
  }

  get fallbackReason(): unknown {
    return this.#backend.fallbackReason;
  }

  get hasPending(): boolean {
    return this.pendingIn() === 0;
  }

  get disposed(): boolean {
    return this.#stores.disposed;
  }

  activate(path: Path): void {
    const refused = this.#stores.pending.addOrReturnCode(path);
    if (refused !== undefined) this.#core.activate("activate", refused);
  }

  activateExtensions(prefix: Path, segments: Segments): void {
    activateBatch(this.#core, prefix, segments);
  }

  activateAfter(path: Path, ms: number): void {
    this.#core.timers.set(path, TimerKind.After, ms);
  }

  activateWithin(path: Path, ms: number): void {
    this.#core.timers.set(path, TimerKind.Within, ms);
  }

  debounce(path: Path, ms: number): void {
    this.#core.timers.set(path, TimerKind.Debounce, ms);
  }

  cancelTimers(prefix: Path): void {
    this.#core.cancelTimers(copyPath("cancelTimers", prefix));
  }

  advance(): void {
    this.#core.advance();
  }

  forExtensions(prefix: Path, action: (segment: number) => void): void {
    if (typeof action !== "function") checkFunction("forExtensions", "action", action);
    this.#stores.active.forExtensions(prefix, action);
  }

  extensions(prefix: Path): Uint32Array {
    return this.#stores.active.extensions(prefix);
  }

  forEachActive(action: (path: number[]) => void): void {
    checkFunction("forEachActive", "action", action);
    this.#stores.active.forEach(action);
  }

  compact(): void {
    if (!this.disposed) this.#stores.trim();
  }

  pendingIn(): number | undefined {
    const delayMs = this.#core.msUntilWork(0);
    return delayMs === Infinity ? undefined : delayMs;
  }

  emptyFor(): number | undefined {
    return this.#stores.active.count > 0 ? 0 : this.pendingIn();
  }

  park(options: WaitOptions = {}): Promise<void> {
    const limits = readWaitOptions("park", options);
    const isOver = this.#stores.pending.count > 0 || limits.signal?.aborted || this.disposed;
    return isOver ? Promise.resolve() : this.#core.park(limits);
  }

  activator(path: Path): Activator {
    // @ts-expect-error The constructor is private, so that the declarations do not offer it.
    return new Activator(this.#core, copyPath("activator", path));
  }

  stats(): ActivationStats {
    const { pending, active, threshold, lastCompacted, compactions, entriesCompacted } =
      this.#stores;
    return {
      pending: pending.count,
      active: active.count,
      timers: this.#core.timerCount,
      threshold,
      lastCompacted,
      compactions,
      entriesCompacted,
      bytes: pending.capacityBytes + active.capacityBytes,
    };
  }

  dispose(): void {
    this.#core.dispose();
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return "Activations";
  }

  /** @internal */
  protected [SUMMARY](): object {
    const { backend, fallbackReason, disposed } = this;
    return { backend, fallbackReason, ...this.stats(), disposed };
  }

  /** @internal */
  get [DOOR](): Door | undefined {
    // `this` may be a proxy around the queue, which has no private members.
    return #core in this ? this.#core : undefined;
  }
}
