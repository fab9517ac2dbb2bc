// Who is parked, and what wakes them.
//
// Anything that may have brought work nearer calls `review`: an activation, an arrival from a thread,
// a change to the timers, an `advance()`, and every reading of the clock. The stores' fast route does
// not call it, and is therefore closed while anyone is parked.

import { HostTimer } from "../common/host-timer.js";
import { Waiters, type WaitOptions } from "../common/waiters.js";
import type { Sources } from "./sources.js";
import type { Stores } from "./stores.js";
import type { Timers } from "./timers/timers.js";

/** If the host timer would fire this much too late, the queue's clock has jumped. Less may be rounding. */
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

  /** Wakes the waiters if there is work, or if `mustWake`. Otherwise sets the host timer for them. */
  review(mustWake = false): void {
    if (this.#isParked) this.#wakeOrWait(mustWake);
  }

  #wakeOrWait(mustWake: boolean): void {
    if (mustWake || this.#pollForWork()) this.#waiters.wake();
    // Reading the clock may itself have woken the waiters.
    else if (this.#isParked) this.#awaitNextDeadline();
  }

  #pollForWork(): boolean {
    if (this.#stores.pending.count > 0 || this.#sources.pollArrivals()) return true;
    // That went by the latest reading of the clock. A new reading may show a timer to be due.
    try {
      this.#timers.refresh();
      return this.#timers.pollArrivals();
    } catch {
      // The clock threw. Once woken, a waiter reads the clock itself, and can catch the error there.
      return true;
    }
  }

  #awaitNextDeadline(): void {
    const nextDeadline = this.#timers.findNextDeadline();
    const delayMs = this.#timers.msUntil(nextDeadline);
    // A host timer that is not set counts as late.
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
