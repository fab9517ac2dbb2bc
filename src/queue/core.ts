// A queue behind its argument checks. Every way in leads here, so this is where a change to one part
// is told to the others.

import { checkNumber } from "../common/checks.js";
import type { IntegerArray } from "../common/segments.js";
import type { WaitOptions } from "../common/waiters.js";
import type { Backend } from "../store/store.js";
import type { ActivationSource, Attachment } from "./door.js";
import type { Settings } from "./options.js";
import { Parking } from "./parking.js";
import { Sources } from "./sources.js";
import { Stores } from "./stores.js";
import { Timers, type TimerKind } from "./timers/timers.js";

/** The queue's latest scheduler. */
export interface Tenant {
  /** The pending store holds at least this many distinct paths. */
  readonly asked: number;
  /** Throws unless the caller may advance the queue. */
  takeTurn(): void;
  swapped(): void;
  dropped(): void;
}

/** Made on first need, so that plain steps pay nothing for timers, threads or parking. */
interface Waiting {
  readonly timers: Timers;
  readonly sources: Sources;
  readonly parking: Parking;
}

export class Core {
  declare readonly stores: Stores;
  readonly #settings: Settings;
  #waiting: Waiting | undefined;
  #tenant: Tenant | undefined;

  constructor(backend: Backend, settings: Settings) {
    this.stores = new Stores(backend, settings);
    this.#settings = settings;
  }

  get timerCount(): number {
    return this.#waiting?.timers.size ?? 0;
  }

  setTenant(tenant: Tenant): void {
    this.#tenant = tenant;
  }

  /** For when the store alone cannot take a path: it must grow or compact, or someone is parked. */
  activate(call: string, path: readonly number[]): void {
    if (this.stores.disposed) return;
    this.stores.add(call, path);
    this.#waiting?.parking.review();
  }

  activateExtensions(call: string, prefix: readonly number[], segments: IntegerArray): void {
    try {
      this.stores.addExtensions(call, prefix, segments);
    } finally {
      // A batch that is refused may have got in halfway.
      this.#waiting?.parking.review();
    }
  }

  /** A delay of 0 or less sets no timer, as if it were `Infinity`. The caller has activated the path. */
  setTimer(kind: TimerKind, path: readonly number[], ms: number): void {
    checkNumber(kind.call, "ms", ms);
    const needsTimer = ms > 0 && ms < Infinity;
    const timers = (needsTimer ? this.#needWaiting() : this.#waiting)?.timers;
    try {
      const deadline = needsTimer ? timers!.deadlineAfter(kind.call, ms) : Infinity;
      if (this.stores.disposed) return;
      if (deadline < Infinity) this.stores.checkFits(kind.call, path);
      timers?.set(kind, path, deadline);
    } finally {
      // Even a refused call has read the clock.
      this.#afterDrop();
    }
  }

  cancelTimers(prefix: readonly number[]): void {
    this.#waiting?.timers.cancel(prefix);
    this.#afterDrop();
  }

  advance(): void {
    this.#tenant?.takeTurn();
    if (this.#waiting === undefined) return this.#swap();
    const { timers, sources, parking } = this.#waiting;
    timers.refresh();
    sources.beforeSwap();
    this.#swap();
    sources.afterSwap();
    parking.review(this.stores.active.count > 0);
  }

  /** Milliseconds until `advance()` would find more than `known` entries. `Infinity` is never. */
  delayMs(known: number): number {
    if (this.stores.pending.count > known) return 0;
    if (this.#waiting === undefined) return Infinity;
    const { timers, sources, parking } = this.#waiting;
    timers.refresh();
    const delayMs = this.stores.pending.count > known || sources.hasArrivals() ? 0 : timers.delayMs;
    parking.review();
    return delayMs;
  }

  park(options: WaitOptions): Promise<void> {
    return this.#needWaiting().parking.park(options);
  }

  attach(source: ActivationSource): Attachment {
    const { sources, parking } = this.#needWaiting();
    sources.add(source);
    const notify = (): void => {
      if (!this.stores.disposed) sources.add(source);
      parking.review();
    };
    return { notify, detach: () => sources.remove(source) };
  }

  dispose(): void {
    this.stores.dispose();
    this.#waiting?.parking.review(true);
    this.#waiting?.sources.dispose();
    this.#afterDrop();
  }

  #swap(): void {
    this.stores.advance(this.#tenant?.asked ?? 0);
    this.#tenant?.swapped();
  }

  #afterDrop(): void {
    this.#waiting?.parking.review();
    this.#tenant?.dropped();
  }

  #needWaiting(): Waiting {
    if (this.#waiting !== undefined) return this.#waiting;
    const timers = new Timers(this.#settings);
    const sources = new Sources(this.stores);
    sources.add(timers);
    const parking = new Parking(this.stores, sources, timers);
    return (this.#waiting = { timers, sources, parking });
  }
}
