import { checkFunction, checkOptions, wrongNumber } from "../common/checks.js";
import { copyPath, type Path } from "../common/path.js";
import { checkSignal, type Signal } from "../common/signal.js";
import type { Backend } from "../store/store.js";
import { Activator } from "./activator.js";
import { attachInlet, type Inlet, type Socket } from "./inlet.js";
import { Ledger } from "./ledger.js";
import { readOptions, type Settings } from "./options.js";
import type { TimerCall } from "./timers.js";
import type { ActivationQueue, ActivationStats, ActivationsOptions } from "./types.js";
import { Wakeups } from "./wakeups.js";

/** The facade that each entry's `Activations` extends. {@link ActivationQueue} documents it. */
export class Queue implements ActivationQueue {
  readonly #backend: Backend;
  readonly #settings: Settings;
  readonly #ledger: Ledger;
  #wakeups: Wakeups | undefined;
  #disposed = false;

  /** @internal */
  constructor(backend: Backend, options: ActivationsOptions | undefined) {
    this.#backend = backend;
    this.#settings = readOptions(options);
    this.#ledger = new Ledger(backend, this.#settings);
  }

  get backend(): "wasm" | "js" {
    return this.#backend.name;
  }

  get fallbackReason(): unknown {
    return this.#backend.fallbackReason;
  }

  get hasPending(): boolean {
    return this.#ledger.pending.count > 0 || this.#wakeups?.delay() === 0;
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  activate(path: Path): void {
    if (!this.#ledger.pending.add(path)) this.#activateSlowly("activate", path);
  }

  activateAfter(path: Path, ms: number): void {
    this.#activateLater("activateAfter", path, ms);
  }

  activateWithin(path: Path, ms: number): void {
    this.#activateLater("activateWithin", path, ms);
  }

  cancelTimers(prefix: Path): void {
    const copy = copyPath("cancelTimers", prefix);
    this.#wakeups?.timers.cancel(copy);
    this.#wakeups?.check();
  }

  advance(): void {
    if (this.#wakeups === undefined) this.#ledger.advance();
    else this.#wakeups.advance();
  }

  forExtensions(prefix: Path, action: (segment: number) => void): void {
    if (typeof action !== "function") checkFunction("forExtensions", "action", action);
    this.#ledger.active.forExtensions(prefix, action);
  }

  forEachActive(action: (path: number[]) => void): void {
    checkFunction("forEachActive", "action", action);
    this.#ledger.active.forEach(action);
  }

  compact(): void {
    if (!this.#disposed) this.#ledger.trim();
  }

  emptyFor(): number | undefined {
    if (this.#ledger.active.count + this.#ledger.pending.count > 0) return 0;
    const delay = this.#wakeups?.delay();
    return delay === Infinity ? undefined : delay;
  }

  park(options: { signal?: Signal | undefined } = {}): Promise<void> {
    checkOptions("park", options);
    const { signal } = options;
    checkSignal("park", signal);
    if (this.hasPending || signal?.aborted || this.#disposed) return Promise.resolve();
    return this.#needWakeups().park(signal);
  }

  activator(path: Path): Activator {
    // @ts-expect-error The constructor is private, so that the declarations do not offer it.
    return new Activator(this, this.#ledger.steps, copyPath("activator", path));
  }

  stats(): ActivationStats {
    const { pending, active, threshold, lastCompacted, compactions, entriesCompacted } =
      this.#ledger;
    return {
      pending: pending.count,
      active: active.count,
      timers: this.#wakeups?.timers.size ?? 0,
      threshold,
      lastCompacted,
      compactions,
      entriesCompacted,
      bytes: pending.capacityBytes + active.capacityBytes,
    };
  }

  dispose(): void {
    this.#disposed = true;
    this.#ledger.release();
    this.#wakeups?.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  [attachInlet](inlet: Inlet): Socket {
    return this.#needWakeups().attach(inlet);
  }

  #needWakeups(): Wakeups {
    return (this.#wakeups ??= new Wakeups(this.#ledger, this.#settings));
  }

  /** For when the store alone cannot take a path: it must grow or compact, or someone is parked. */
  #activateSlowly(call: string, path: Path): void {
    const copy = copyPath(call, path);
    if (this.#disposed) return;
    this.#ledger.add(call, copy);
    this.#wakeups?.wake();
  }

  #activateLater(call: TimerCall, path: Path, ms: number): void {
    if (typeof ms !== "number" || Number.isNaN(ms)) throw wrongNumber(call, "ms", "a number", ms);
    if (ms <= 0) return this.#activateSlowly(call, path);
    const copy = copyPath(call, path);
    const wakeups = this.#needWakeups();
    const deadline = wakeups.timers.deadlineAfter(call, ms);
    if (deadline === Infinity || this.#disposed) return;
    this.#ledger.checkFits(call, copy);
    const delay = wakeups.timers.delay;
    wakeups.timers.set(call, copy, deadline);
    if (wakeups.timers.delay < delay) wakeups.check();
  }
}
