// A queue behind its argument checks. Every way in leads here, so this is where a change to one part
// is told to the others.

import { MAX_SEGMENTS } from "../../assembly/shared.js";
import { copyPath, readPath, type Path } from "../common/path.js";
import type { IntegerArray } from "../common/segments.js";
import type { WaitOptions } from "../common/waiters.js";
import type { Backend } from "../store/store.js";
import { COPY_PATH, type ActivationSource, type Attachment, type Handle } from "./door.js";
import type { Settings } from "./options.js";
import { Parking } from "./parking.js";
import { Sources } from "./sources.js";
import { Stores } from "./stores.js";
import { DEBOUNCE, callOf, isDelay, meansNow, type TimerKind } from "./timers/kinds.js";
import { Timers } from "./timers/timers.js";

/** The queue's latest scheduler. */
export interface Tenant {
  /** The pending store holds at least this many distinct paths. */
  readonly asked: number;
  /** Throws unless the caller may advance the queue. */
  takeTurn(): void;
  swapped(): void;
  /** A timer has queued the path of `handle`. */
  due(handle: Handle): void;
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

  /** As `setTimer`, for any `ms`. Returns the handle's row, which spares the next call its search. */
  setTimerOf(handle: Handle, row: number, kind: TimerKind, ms: number): number {
    if (!isDelay(ms)) return this.#setNoTimer(handle, kind, ms);
    const { timers, parking } = this.#waiting ?? this.#beginWaiting();
    try {
      const deadline = timers.deadlineAfter(kind, ms);
      if (deadline === Infinity) return this.#setNoTimer(handle, kind, deadline);
      if (!timers.table?.holds(handle, row)) row = this.#seat(handle, kind, timers);
      timers.table?.set(row, kind, deadline);
    } finally {
      parking.review();
    }
    if (kind === DEBOUNCE) this.#tenant?.dropped();
    return row;
  }

  dropDebounce(path: readonly number[]): void {
    this.#waiting?.timers.table?.dropDebounce(path);
    this.#afterDrop();
  }

  cancelTimers(prefix: readonly number[]): void {
    this.#waiting?.timers.table?.cancel(prefix);
    this.#afterDrop();
  }

  cancelTimersOf(handle: Handle, row: number): void {
    const table = this.#waiting?.timers.table;
    if (!table?.holds(handle, row)) return this.cancelTimers(handle[COPY_PATH]());
    table.cancelFrom(row);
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

  #setNoTimer(handle: Handle, kind: TimerKind, ms: number): number {
    if (meansNow(kind, ms)) handle.activate();
    this.#setNever(handle[COPY_PATH](), kind);
    return 0;
  }

  /** A disposed queue stays without a table. */
  #seat(handle: Handle, kind: TimerKind, timers: Timers): number {
    if (this.stores.disposed) return 0;
    const path = handle[COPY_PATH]();
    this.stores.checkFits(callOf(kind), path);
    return timers.needTable().seat(handle, path);
  }

  #beginWaiting(): Waiting {
    const timers = new Timers(this.#settings, (handle) => this.#tenant?.due(handle));
    const sources = new Sources(this.stores);
    sources.add(timers);
    const parking = new Parking(this.stores, sources, timers);
    return (this.#waiting = { timers, sources, parking });
  }
}
