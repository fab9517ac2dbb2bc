// A queue behind its argument checks. Every way in leads here, so this is where a change to one part
// is told to the others.

import type { IntegerArray } from "../common/segments.js";
import type { WaitOptions } from "../common/waiters.js";
import type { Backend, Encoded } from "../store/store.js";
import type { ActivationSource, Attachment } from "./door.js";
import type { Settings } from "./options.js";
import { Parking } from "./parking.js";
import { Sources } from "./sources.js";
import { Stores } from "./stores.js";
import { Timers, type TimerHost } from "./timers/timers.js";

/** The queue's latest scheduler. */
export interface Tenant {
  /** The pending store holds at least this many distinct paths. */
  readonly asked: number;
  /** Throws unless the caller may advance the queue. */
  takeTurn(): void;
  swapped(): void;
  /** One more operator has asked, through a timer. */
  countAsked(): void;
  dropped(): void;
}

/** Made on first need, so that plain steps pay nothing for timers, threads or parking. */
interface Waiting {
  readonly timers: Timers;
  readonly sources: Sources;
  readonly parking: Parking;
}

export class Core implements TimerHost {
  declare readonly stores: Stores;
  readonly #settings: Settings;
  #waiting: Waiting | undefined;
  #timers: Timers | undefined;
  #tenant: Tenant | undefined;

  constructor(backend: Backend, settings: Settings) {
    this.stores = new Stores(backend, settings);
    this.#settings = settings;
  }

  get timerCount(): number {
    return this.#waiting?.timers.size ?? 0;
  }

  get timers(): Timers {
    return (this.#timers ??= new Timers(this, this.#settings));
  }

  setTenant(tenant: Tenant): void {
    this.#tenant = tenant;
  }

  /** For when the store alone cannot take a path: it must grow or compact, or someone is parked. */
  activate(call: string, path: Encoded): void {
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

  cancelTimers(prefix: readonly number[]): void {
    this.#waiting?.timers.cancel(prefix);
  }

  timersBegan(): void {
    if (this.#waiting === undefined) this.#beginWaiting();
  }

  timersChanged(): void {
    this.#waiting?.parking.review();
    this.#tenant?.dropped();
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
    return (this.#waiting ?? this.#beginWaiting()).parking.park(options);
  }

  attach(source: ActivationSource): Attachment {
    const { sources, parking } = this.#waiting ?? this.#beginWaiting();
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
    this.#tenant?.dropped();
  }

  #swap(): void {
    this.stores.advance(this.#tenant?.asked ?? 0);
    this.#tenant?.swapped();
  }

  #beginWaiting(): Waiting {
    const { timers } = this;
    const sources = new Sources(this.stores, () => this.#tenant?.countAsked());
    sources.add(timers);
    const parking = new Parking(this.stores, sources, timers);
    return (this.#waiting = { timers, sources, parking });
  }
}
