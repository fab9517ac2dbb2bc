import { checkNumber } from "./checks.js";
import { HostTimer } from "./host-timer.js";
import { readSignal, type Signal } from "./signal.js";

/** What may end a wait before its event does. */
export interface WaitOptions {
  signal?: Signal | undefined;
  /** Gives up after this many milliseconds of the host's time. It keeps Node alive until then. */
  timeout?: number | undefined;
}

export function readWaitOptions(call: string, options: WaitOptions): WaitOptions {
  const signal = readSignal(call, options);
  const { timeout = Infinity } = options;
  checkNumber(call, "timeout", timeout);
  return { signal, timeout };
}

/** Ends one wait: with the event, by giving up, or with an error. */
type Waiter = (outcome: boolean | { error: unknown }) => void;

/** Those who wait for one event. One that has left holds no timer and no listener. */
export class Waiters {
  readonly #waiters = new Set<Waiter>();
  readonly #onEmpty: (() => void) | undefined;

  /** `onEmpty` is called whenever the last waiter has left. */
  constructor(onEmpty?: () => void) {
    this.#onEmpty = onEmpty;
  }

  get size(): number {
    return this.#waiters.size;
  }

  /** Resolves to `ifWoken`; or to `ifGivenUp`, if a checked option ends the wait first. */
  wait<T>({ signal, timeout = Infinity }: WaitOptions, ifWoken: T, ifGivenUp: T): Promise<T> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => waiter(false);
      const timer = timeout < Infinity ? new HostTimer(giveUp) : undefined;
      const waiter: Waiter = (outcome) => {
        signal?.removeEventListener("abort", giveUp);
        timer?.set(Infinity);
        this.#waiters.delete(waiter);
        if (this.#waiters.size === 0) this.#onEmpty?.();
        if (typeof outcome === "object") reject(outcome.error);
        else resolve(outcome ? ifWoken : ifGivenUp);
      };
      timer?.set(Math.max(timeout, 0));
      signal?.addEventListener("abort", giveUp);
      this.#waiters.add(waiter);
    });
  }

  wake(): void {
    for (const waiter of this.#waiters) waiter(true);
  }

  fail(error: unknown): void {
    for (const waiter of this.#waiters) waiter({ error });
  }
}
