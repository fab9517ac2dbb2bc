// A queue behind its argument checks. It joins the stores, the timers, the other sources, parking and
// the scheduler, and tells each of them of the changes that concern it.
//
// An operator's activation for the next step is stored here like any other path, so the queue's
// counts, limits and parking hold for operators too. The core also counts these entries. If the store
// holds no others at `advance()`, the scheduler's own list already says who is to run.

import type { PathVisitor } from "../common/path.js";
import type { IntegerArray } from "../common/typed-arrays.js";
import type { WaitOptions } from "../common/waiters.js";
import type { Backend, Encoded } from "../store/store.js";
import { notAQueue, type Door, type QueueListener } from "./door.js";
import type { Settings } from "./options.js";
import { Parking } from "./parking.js";
import { Sources, type ActivationSource } from "./sources.js";
import { Stores } from "./stores.js";
import { COPY_PATH, type QueueOperator } from "./timers/operators.js";
import type { TimerKind } from "./timers/rows.js";
import { Timers, type TimerOwner } from "./timers/timers.js";

/** These are made on first need, so that plain steps pay nothing for timers, threads or parking. */
interface LazyParts {
  readonly timers: Timers;
  readonly sources: Sources;
  readonly parking: Parking;
}

export class Core implements Door, TimerOwner {
  declare readonly stores: Stores;
  /** How many pending entries are queued operators. These entries are all distinct. */
  #operatorEntries = 0;
  #scheduler: QueueListener | undefined;
  /** Set while the scheduler calls the public `advance()`, until that call reaches the core. */
  #schedulerIsAdvancing = false;
  #parts: LazyParts | undefined;
  #firstUnusedSegment = 0;
  readonly #queue: { advance(): void };
  readonly #settings: Settings;

  constructor(queue: { advance(): void }, backend: Backend, settings: Settings) {
    this.stores = new Stores(backend, settings);
    this.#queue = queue;
    this.#settings = settings;
  }

  get timerCount(): number {
    return this.#parts?.timers.size ?? 0;
  }

  get timers(): Timers {
    return (this.#parts ?? this.#createParts()).timers;
  }

  /** The slow route, for a path that the store refused: it must grow or compact, or someone is parked. */
  activate(call: string, path: Encoded): void {
    if (this.stores.disposed) return;
    this.stores.add(call, path);
    this.#parts?.parking.review();
  }

  activateExtensions(
    call: string,
    prefix: readonly number[],
    segments: IntegerArray,
    count: number,
  ): void {
    try {
      this.stores.addExtensions(call, prefix, segments, count);
    } finally {
      // Part of a batch may have been stored even if the rest was refused.
      this.#parts?.parking.review();
    }
  }

  cancelTimers(prefix: readonly number[]): void {
    this.#parts?.timers.cancel(prefix);
  }

  advance(): void {
    if (this.#schedulerIsAdvancing) this.#schedulerIsAdvancing = false;
    else if (this.#scheduler !== undefined)
      throw new Error("advance: this queue has a scheduler; call that scheduler's step() instead");
    if (this.#parts === undefined) return this.#swap();
    const { timers, sources, parking } = this.#parts;
    timers.refresh();
    sources.beforeSwap();
    this.#swap();
    sources.afterSwap();
    parking.review(this.stores.active.count > 0);
  }

  /** Milliseconds until there is work besides `ignored` pending entries. `Infinity` is never. */
  msUntilWork(ignored: number): number {
    if (this.stores.pending.count > ignored) return 0;
    if (this.#parts === undefined) return Infinity;
    const { timers, sources, parking } = this.#parts;
    timers.refresh();
    const hasWork = this.stores.pending.count > ignored || sources.pollArrivals();
    const delayMs = hasWork ? 0 : timers.msUntil(timers.findNextDeadline());
    parking.review();
    return delayMs;
  }

  park(options: WaitOptions): Promise<void> {
    return (this.#parts ?? this.#createParts()).parking.park(options);
  }

  dispose(): void {
    this.stores.dispose();
    this.#parts?.parking.review(true);
    this.#parts?.sources.dispose();
    this.#scheduler?.workChanged();
  }

  timersChanged(): void {
    this.#parts?.parking.review();
    this.#scheduler?.workChanged();
  }

  // The rest of the door. door.ts documents it.

  addSource(source: ActivationSource): void {
    const { sources, parking } = this.#parts ?? this.#createParts();
    if (!this.stores.disposed) sources.add(source);
    parking.review();
  }

  removeSource(source: ActivationSource): void {
    this.#parts?.sources.remove(source);
  }

  checkFits(call: string, path: readonly number[]): void {
    this.stores.checkFits(call, path);
  }

  attachScheduler(queue: object, scheduler: QueueListener): number {
    if (queue !== this.#queue) throw notAQueue("Scheduler", queue);
    if (this.#scheduler !== undefined) {
      throw new Error("Scheduler: this queue already has a scheduler; give each its own queue");
    }
    this.#scheduler = scheduler;
    return this.#firstUnusedSegment;
  }

  detachScheduler(nextSegment: number): void {
    this.#scheduler = undefined;
    this.#schedulerIsAdvancing = false;
    this.#firstUnusedSegment = nextSegment;
  }

  advanceForScheduler(): void {
    this.#schedulerIsAdvancing = true;
    try {
      this.#queue.advance();
    } finally {
      this.#schedulerIsAdvancing = false;
    }
  }

  get hasOtherWork(): boolean {
    return this.msUntilWork(this.#operatorEntries) === 0;
  }

  scanActive(visit: PathVisitor): void {
    this.stores.active.scan(visit);
  }

  encodeScope(path: readonly number[]): Encoded {
    return this.stores.pending.encode(path);
  }

  encodeOperator(scope: Encoded, segment: number): Encoded {
    return this.stores.pending.encodeExtension(scope, segment);
  }

  queueOperator(operator: QueueOperator, encoded: Encoded, segment: number): void {
    if (!this.stores.pending.addExtension(encoded, segment)) this.#queueSlowly(operator);
    this.#operatorEntries++;
  }

  setOperatorTimer(operator: QueueOperator, kind: TimerKind, ms: number): void {
    this.timers.setForOperator(operator, kind, ms);
  }

  cancelOperatorTimers(operator: QueueOperator): void {
    this.#parts?.timers.cancelForOperator(operator);
  }

  #queueSlowly(operator: QueueOperator): void {
    this.activate("activate", this.stores.pending.encode(operator[COPY_PATH]()));
  }

  #createParts(): LazyParts {
    const timers = new Timers(this, this.#settings);
    const sources = new Sources(this.stores, () => this.#operatorEntries++);
    sources.add(timers);
    const parking = new Parking(this.stores, sources, timers);
    return (this.#parts = { timers, sources, parking });
  }

  #swap(): void {
    const operators = this.#operatorEntries;
    this.stores.advance(operators);
    this.#operatorEntries = 0;
    // A larger active set has other paths in it. A smaller one means that the queue was disposed.
    this.#scheduler?.advanced(this.stores.active.count === operators);
  }
}
