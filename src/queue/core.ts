// A queue behind its argument checks. Every way in leads here, so this is where a change to one part
// is told to the others.

import { MAX_SEGMENTS } from "../../assembly/shared.js";
import { copyPath, readPath, type Path } from "../common/path.js";
import type { IntegerArray } from "../common/segments.js";
import type { WaitOptions } from "../common/waiters.js";
import type { Backend } from "../store/store.js";
import type { ActivationSource, Attachment } from "./door.js";
import type { Settings } from "./options.js";
import { Parking } from "./parking.js";
import { Sources } from "./sources.js";
import { Stores } from "./stores.js";
import { DEBOUNCE, callOf, type TimerKind } from "./timers/kinds.js";
import type { RowHolder } from "./timers/table.js";
import { Timers } from "./timers/timers.js";
import { NO_ROW } from "./timers/trie.js";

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

/** The path of the timer that is being set. Reusing one array spares an allocation a call. */
const timerPath = /* @__PURE__ */ new Uint32Array(MAX_SEGMENTS);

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
    return this.#waiting?.timers.table?.size ?? 0;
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

  /** Checks `path`. */
  setTimer(path: Path, kind: TimerKind, ms: number): void {
    const { timers, parking } = this.#waiting ?? this.#beginWaiting();
    const call = callOf(kind);
    try {
      // The clock first, since it may set another timer.
      const deadline = timers.deadlineAfter(kind, ms);
      if (deadline === Infinity) return this.#setNever(copyPath(call, path), kind);
      const length = readPath(call, path, timerPath);
      if (this.stores.disposed) return;
      this.stores.checkFits(call, timerPath, length);
      const table = timers.needTable();
      table.set(table.rowOf(timerPath, length), kind, deadline);
    } finally {
      // Even a refused call has read the clock.
      parking.review();
    }
    if (kind === DEBOUNCE) this.#tenant?.dropped();
  }

  /** As `setTimer`, but only the first call looks the path up. */
  setTimerOf(holder: RowHolder, kind: TimerKind, ms: number): void {
    const { timers, parking } = this.#waiting ?? this.#beginWaiting();
    try {
      const deadline = timers.deadlineAfter(kind, ms);
      if (deadline === Infinity) return this.#setNever(holder.path, kind);
      if (holder.row === NO_ROW && !this.#seat(holder, kind, timers)) return;
      timers.table!.set(holder.row, kind, deadline);
    } finally {
      parking.review();
    }
    if (kind === DEBOUNCE) this.#tenant?.dropped();
  }

  dropDebounce(path: readonly number[]): void {
    this.#waiting?.timers.table?.dropDebounce(path);
    this.#afterDrop();
  }

  cancelTimers(prefix: readonly number[]): void {
    this.#waiting?.timers.table?.cancel(prefix);
    this.#afterDrop();
  }

  cancelTimersOf(holder: RowHolder): void {
    if (holder.row === NO_ROW) return this.cancelTimers(holder.path);
    this.#waiting!.timers.table!.cancelFrom(holder.row);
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

  #setNever(path: readonly number[], kind: TimerKind): void {
    if (kind === DEBOUNCE) this.dropDebounce(path);
  }

  /** Returns false if the queue is disposed. */
  #seat(holder: RowHolder, kind: TimerKind, timers: Timers): boolean {
    if (this.stores.disposed) return false;
    this.stores.checkFits(callOf(kind), holder.path);
    timers.needTable().seat(holder);
    return true;
  }

  #beginWaiting(): Waiting {
    const timers = new Timers(this.#settings);
    const sources = new Sources(this.stores);
    sources.add(timers);
    const parking = new Parking(this.stores, sources, timers);
    return (this.#waiting = { timers, sources, parking });
  }
}
