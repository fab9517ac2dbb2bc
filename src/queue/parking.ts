// Who is parked, and what wakes them.
//
// The rule: whatever may have brought work nearer calls `review`. That is an activation by the slow
// route (the fast one is closed while anyone is parked), an arrival from a thread, a change to the
// timers, an `advance()`, and every reading of the clock.

import { HostTimer } from "../common/host-timer.js";
import { Waiters, type WaitOptions } from "../common/waiters.js";
import type { Sources } from "./sources.js";
import type { Stores } from "./stores.js";
import type { Timers } from "./timers/timers.js";

/** The queue's clock has jumped if it is this far ahead of the host's. Less may be rounding. */
const JUMP_MS = 2;

export class Parking {
  readonly #stores: Stores;
  readonly #sources: Sources;
  readonly #timers: Timers;
  readonly #waiters = new Waiters(() => this.#setParked(false));
  readonly #hostTimer = new HostTimer(() => this.review());
  #isParked = false;
  /** The deadline for which the host timer was last set. */
  #awaitedDeadline = Infinity;

  constructor(stores: Stores, sources: Sources, timers: Timers) {
    this.#stores = stores;
    this.#sources = sources;
    this.#timers = timers;
  }

  park(options: WaitOptions): Promise<void> {
    const parked = this.#waiters.wait(options, undefined, undefined);
    if (!this.#isParked) this.#setParked(true);
    this.review();
    return parked;
  }

  /** Wakes the waiters if there is work, or `mustWake`. Otherwise makes sure that a timer will. */
  review(mustWake = false): void {
    if (this.#isParked) this.#wakeOrWait(mustWake);
  }

  #wakeOrWait(mustWake: boolean): void {
    if (mustWake || this.#hasWork() || this.#hasWorkByNow()) this.#waiters.wake();
    else if (this.#isParked) this.#awaitNextDeadline();
  }

  /** Goes by the latest reading of the clock. */
  #hasWork(): boolean {
    return this.#stores.pending.count > 0 || this.#sources.hasArrivals();
  }

  #hasWorkByNow(): boolean {
    try {
      this.#timers.refresh();
      return this.#timers.hasArrivals();
    } catch {
      // The clock threw. Waking the waiters lets them meet its error, where it can be caught.
      return true;
    }
  }

  #awaitNextDeadline(): void {
    const { nextDeadline, delayMs } = this.#timers;
    const isLate = this.#hostTimer.remainingMs > delayMs + JUMP_MS;
    if (nextDeadline === this.#awaitedDeadline && !isLate) return;
    this.#awaitedDeadline = nextDeadline;
    this.#hostTimer.set(delayMs);
  }

  #setParked(parked: boolean): void {
    this.#isParked = parked;
    if (!parked) this.#hostTimer.set(Infinity);
    this.#stores.setParked(parked);
    this.#sources.setParked(parked);
  }
}
