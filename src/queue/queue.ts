import { checkFunction, checkNumber, checkOptions } from "../common/checks.js";
import { checkExtensible, copyPath, type Path } from "../common/path.js";
import { Resource } from "../common/protocols.js";
import { asTypedArrays, type Segments } from "../common/segments.js";
import { checkSignal } from "../common/signal.js";
import type { Backend } from "../store/store.js";
import { Activator } from "./activator.js";
import { internals, type QueueInternals } from "./internals.js";
import { readOptions, type Settings } from "./options.js";
import { Parking } from "./parking.js";
import { PendingSet } from "./pending-set.js";
import { AFTER, DEBOUNCE, WITHIN, type TimerKind } from "./timers/timers.js";
import type { ActivationQueue, ActivationStats, ActivationsOptions, ParkOptions } from "./types.js";

/** The facade that each entry's `Activations` extends. {@link ActivationQueue} documents it. */
export class Queue extends Resource implements ActivationQueue {
  readonly #pendingSet: PendingSet;
  #parking: Parking | undefined;
  #onDrop: (() => void) | undefined;
  readonly #backend: Backend;
  readonly #settings: Settings;

  /** @internal */
  constructor(backend: Backend, options: ActivationsOptions | undefined) {
    super();
    this.#backend = backend;
    this.#settings = readOptions(options);
    this.#pendingSet = new PendingSet(backend, this.#settings);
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
    return this.#pendingSet.disposed;
  }

  activate(path: Path): void {
    if (!this.#pendingSet.pending.add(path)) this.#activateSlowly("activate", path);
  }

  activateExtensions(prefix: Path, segments: Segments): void {
    const call = "activateExtensions";
    const copy = copyPath(call, prefix);
    checkExtensible(call, copy);
    asTypedArrays(call, segments, (part) => {
      try {
        this.#pendingSet.addExtensions(call, copy, part);
      } finally {
        // A batch that is refused may have got in halfway.
        this.#parking?.review();
      }
    });
  }

  activateAfter(path: Path, ms: number): void {
    this.#activateLater(AFTER, path, ms);
  }

  activateWithin(path: Path, ms: number): void {
    this.#activateLater(WITHIN, path, ms);
  }

  debounce(path: Path, ms: number): void {
    this.#activateLater(DEBOUNCE, path, ms);
  }

  cancelTimers(prefix: Path): void {
    const copy = copyPath("cancelTimers", prefix);
    this.#parking?.timers.cancel(copy);
    this.#afterTimersChanged();
  }

  advance(): void {
    if (this.#parking === undefined) this.#pendingSet.advance();
    else this.#parking.advance();
  }

  forExtensions(prefix: Path, action: (segment: number) => void): void {
    if (typeof action !== "function") checkFunction("forExtensions", "action", action);
    this.#pendingSet.active.forExtensions(prefix, action);
  }

  extensions(prefix: Path): Uint32Array {
    return this.#pendingSet.active.extensions(prefix);
  }

  forEachActive(action: (path: number[]) => void): void {
    checkFunction("forEachActive", "action", action);
    this.#pendingSet.active.forEach(action);
  }

  compact(): void {
    if (!this.disposed) this.#pendingSet.trim();
  }

  pendingIn(): number | undefined {
    if (this.#pendingSet.pending.count > 0) return 0;
    const delayMs = this.#parking?.delayMs();
    return delayMs === Infinity ? undefined : delayMs;
  }

  emptyFor(): number | undefined {
    return this.#pendingSet.active.count > 0 ? 0 : this.pendingIn();
  }

  park(options: ParkOptions = {}): Promise<void> {
    checkOptions("park", options);
    const { signal, timeout = Infinity } = options;
    checkSignal("park", signal);
    checkNumber("park", "timeout", timeout);
    if (this.hasPending || signal?.aborted || this.disposed) return Promise.resolve();
    return this.#needParking().park(signal, Math.max(timeout, 0));
  }

  activator(path: Path): Activator {
    // @ts-expect-error The constructor is private, so that the declarations do not offer it.
    return new Activator(this, this.#pendingSet, copyPath("activator", path));
  }

  stats(): ActivationStats {
    const { pending, active, threshold, lastCompacted, compactions, entriesCompacted } =
      this.#pendingSet;
    return {
      pending: pending.count,
      active: active.count,
      timers: this.#parking?.timers.size ?? 0,
      threshold,
      lastCompacted,
      compactions,
      entriesCompacted,
      bytes: pending.capacityBytes + active.capacityBytes,
    };
  }

  dispose(): void {
    this.#pendingSet.dispose();
    this.#parking?.dispose();
    this.#onDrop?.();
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return "Activations";
  }

  /** @internal */
  protected summaryForLog(): object {
    const { backend, fallbackReason, disposed } = this;
    return { backend, fallbackReason, ...this.stats(), disposed };
  }

  /** @internal */
  get [internals](): QueueInternals {
    return {
      queue: this,
      pendingSet: this.#pendingSet,
      attach: (source) => this.#needParking().attach(source),
      watchDrops: (listener) => (this.#onDrop = listener),
    };
  }

  #afterTimersChanged(): void {
    this.#parking?.review();
    this.#onDrop?.();
  }

  #needParking(): Parking {
    return (this.#parking ??= new Parking(this.#pendingSet, this.#settings));
  }

  /** For when the store alone cannot take a path: it must grow or compact, or someone is parked. */
  #activateSlowly(call: string, path: Path): void {
    const copy = copyPath(call, path);
    if (this.disposed) return;
    this.#pendingSet.add(call, copy);
    this.#parking?.review();
  }

  #activateLater(kind: TimerKind, path: Path, ms: number): void {
    const { call } = kind;
    checkNumber(call, "ms", ms);
    const copy = copyPath(call, path);
    if (ms <= 0) this.#activateSlowly(call, copy);
    // Activating at once needs no timer, as if the deadline were never.
    const needsTimer = ms > 0 && ms < Infinity;
    const parking = needsTimer ? this.#needParking() : this.#parking;
    if (parking === undefined) return;
    try {
      const deadline = needsTimer ? parking.timers.deadlineAfter(call, ms) : Infinity;
      if (this.disposed) return;
      if (deadline < Infinity) this.#pendingSet.checkFits(call, copy);
      parking.timers.set(kind, copy, deadline);
    } finally {
      // Even a refused call has read the clock.
      this.#afterTimersChanged();
    }
  }
}
