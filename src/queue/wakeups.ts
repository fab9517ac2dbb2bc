// The inlets, timers among them, that can make work without a call to `activate`, and the callers
// parked until one does. A queue creates this on first need, so plain steps pay nothing.

import type { Signal } from "../common/signal.js";
import type { Inlet, Socket } from "./inlet.js";
import type { Ledger } from "./ledger.js";
import type { Settings } from "./options.js";
import { Timers } from "./timers.js";

/** `setTimeout` fires at once when given more. */
const MAX_HOST_DELAY_MS = 2 ** 31 - 1;

export class Wakeups {
  readonly timers: Timers;
  readonly #ledger: Ledger;
  readonly #inlets = new Set<Inlet>();
  readonly #waiters = new Set<() => void>();
  #hostTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(ledger: Ledger, settings: Settings) {
    this.#ledger = ledger;
    this.timers = new Timers(settings);
    this.#inlets.add(this.timers);
  }

  /** Milliseconds until `advance()` would find work: 0 if it would now, `Infinity` if never. */
  delay(): number {
    if (this.timers.size > 0) this.timers.readClock();
    if (this.#ledger.pending.count > 0) return 0;
    for (const inlet of this.#inlets) if (inlet.hasArrivals()) return 0;
    return this.timers.delay;
  }

  /** Advances the ledger, with due timers and arrivals added. */
  advance(): void {
    if (this.timers.size > 0) this.timers.readClock();
    const progressed = this.#takeIn();
    this.#ledger.advance();
    // A source that fills the queue at every step must not keep the rest out for ever.
    if (!progressed) this.#takeIn();
    if (this.#waiters.size === 0) return;
    if (this.#ledger.active.count > 0) this.wake();
    else this.check();
  }

  park(signal: Signal | undefined): Promise<void> {
    return new Promise((resolve) => {
      const waiter = (): void => {
        signal?.removeEventListener("abort", waiter);
        this.#waiters.delete(waiter);
        if (this.#waiters.size === 0) this.#setParked(false);
        resolve();
      };
      signal?.addEventListener("abort", waiter);
      this.#waiters.add(waiter);
      if (this.#waiters.size === 1) this.#setParked(true);
      this.check();
    });
  }

  wake(): void {
    for (const waiter of this.#waiters) waiter();
  }

  /** Wakes the waiters if there is work; otherwise makes sure that any new work will. */
  check(): void {
    if (this.#waiters.size === 0) return;
    let delay = 0;
    try {
      delay = this.delay();
    } catch {
      // The clock threw. Waking the waiters lets them meet its error, where it can be caught.
    }
    if (delay === 0) return this.wake();
    this.#ledger.interceptNextAdd();
    this.#setHostTimer(this.#waiters.size > 0 ? delay : Infinity);
  }

  attach(inlet: Inlet): Socket {
    this.#inlets.add(inlet);
    if (this.#waiters.size > 0) inlet.setParked(true);
    return {
      checkFits: (call, path) => this.#ledger.checkFits(call, path),
      notify: () => this.check(),
      detach: () => this.#inlets.delete(inlet),
    };
  }

  dispose(): void {
    this.wake();
    for (const inlet of this.#inlets) inlet.dispose();
    this.#inlets.clear();
  }

  /** Admits what is due or has arrived. Returns false if something waited and nothing got in. */
  #takeIn(): boolean {
    let admitted = false;
    let refused = false;
    const admit = (path: readonly number[]): boolean => {
      refused ||= !this.#ledger.admit(path);
      admitted ||= !refused;
      return !refused;
    };
    for (const inlet of this.#inlets) inlet.drain(admit);
    if (admitted && refused) {
      // The queue has filled. Inlets take turns at going first, so that none is starved.
      const [first] = this.#inlets;
      this.#inlets.delete(first);
      this.#inlets.add(first);
    }
    return admitted || !refused;
  }

  #setParked(parked: boolean): void {
    if (!parked) this.#setHostTimer(Infinity);
    for (const inlet of this.#inlets) inlet.setParked(parked);
  }

  #setHostTimer(delay: number): void {
    if (this.#hostTimer !== undefined) clearTimeout(this.#hostTimer);
    this.#hostTimer =
      delay === Infinity
        ? undefined
        : setTimeout(() => this.check(), Math.min(Math.ceil(delay), MAX_HOST_DELAY_MS));
  }
}
