// Who is parked, and what wakes them.
//
// The rule: whatever may have brought work nearer calls `review`. That is an activation by the slow
// route (the fast one is closed while anyone is parked), an arrival from a thread, a change to the
// timers, an `advance()`, and every reading of the clock.

import type { Signal } from "../common/signal.js";
import { HostTimer } from "./host-timer.js";
import type { Attachment } from "./internals.js";
import type { Settings } from "./options.js";
import type { PendingSet } from "./pending-set.js";
import { Sources, type ActivationSource } from "./sources.js";
import { Timers } from "./timers/timers.js";

/** The queue's clock has jumped if it is this far ahead of the host's. Less may be rounding. */
const JUMP_MS = 2;

/** A queue creates this on first need, so that plain steps pay nothing for timers or threads. */
export class Parking {
  readonly timers: Timers;
  readonly #pendingSet: PendingSet;
  readonly #sources: Sources;
  readonly #waiters = new Set<() => void>();
  readonly #hostTimer = new HostTimer(() => this.review());
  /** The deadline for which the host timer was last set. */
  #awaitedDeadline = Infinity;

  constructor(pendingSet: PendingSet, settings: Settings) {
    this.#pendingSet = pendingSet;
    this.timers = new Timers(settings);
    this.#sources = new Sources(pendingSet);
    this.#sources.add(this.timers);
  }

  /** Milliseconds until `advance()` would find work: 0 if it would now, `Infinity` if never. */
  delayMs(): number {
    this.timers.refresh();
    const delayMs = this.#hasWork() ? 0 : this.timers.delayMs;
    this.review();
    return delayMs;
  }

  advance(): void {
    this.timers.refresh();
    this.#sources.advance();
    this.review(this.#pendingSet.active.count > 0);
  }

  park(signal: Signal | undefined, timeoutMs: number): Promise<void> {
    return new Promise((resolve) => {
      const waiter = (): void => {
        signal?.removeEventListener("abort", waiter);
        timeout.set(Infinity);
        this.#waiters.delete(waiter);
        if (this.#waiters.size === 0) this.#setParked(false);
        resolve();
      };
      const timeout = new HostTimer(waiter);
      timeout.set(timeoutMs);
      signal?.addEventListener("abort", waiter);
      this.#waiters.add(waiter);
      if (this.#waiters.size === 1) this.#setParked(true);
      this.review();
    });
  }

  /** Wakes the waiters if there is work, or `mustWake`. Otherwise makes sure that a timer will. */
  review(mustWake = false): void {
    if (this.#waiters.size === 0) return;
    if (mustWake || this.#hasWork() || this.#hasWorkByNow()) {
      for (const waiter of this.#waiters) waiter();
    } else if (this.#waiters.size > 0) this.#awaitNextDeadline();
  }

  attach(source: ActivationSource): Attachment {
    this.#sources.add(source);
    if (this.#waiters.size > 0) source.setParked?.(true);
    const notify = (): void => {
      if (!this.#pendingSet.disposed) this.#sources.add(source);
      this.review();
    };
    return { notify, detach: () => this.#sources.remove(source) };
  }

  dispose(): void {
    this.review(true);
    this.#sources.dispose();
  }

  /** Goes by the latest reading of the clock. */
  #hasWork(): boolean {
    return this.#pendingSet.pending.count > 0 || this.#sources.hasArrivals();
  }

  #hasWorkByNow(): boolean {
    try {
      this.timers.refresh();
      return this.timers.hasArrivals();
    } catch {
      // The clock threw. Waking the waiters lets them meet its error, where it can be caught.
      return true;
    }
  }

  #awaitNextDeadline(): void {
    const { nextDeadline, delayMs } = this.timers;
    const isLate = this.#hostTimer.remainingMs > delayMs + JUMP_MS;
    if (nextDeadline === this.#awaitedDeadline && !isLate) return;
    this.#awaitedDeadline = nextDeadline;
    this.#hostTimer.set(delayMs);
  }

  #setParked(parked: boolean): void {
    if (!parked) this.#hostTimer.set(Infinity);
    this.#pendingSet.setParked(parked);
    this.#sources.setParked(parked);
  }
}
