import { checkNumber, checkOptions, hasMethod, wrongType } from "./checks.js";
import { HostTimer } from "./host-timer.js";

/** An `AbortSignal`, spelled out so that the declarations need neither DOM nor Node types. */
export interface Signal {
  readonly aborted: boolean;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

/** What may end a wait before its event does. */
export interface WaitOptions {
  signal?: Signal | undefined;
  /** Gives up after this many milliseconds of the host's time. It keeps Node alive until then. */
  timeout?: number | undefined;
}

/** Checks the options of `call`, and returns the signal among them. */
export function readSignal(call: string, options: Pick<WaitOptions, "signal">): Signal | undefined {
  checkOptions(call, options);
  if ("aborted" in options)
    throw new TypeError(`${call}: pass the signal as an option, { signal }`);
  const { signal } = options;
  if (signal === undefined || hasMethod(signal, "addEventListener")) return signal;
  throw wrongType(call, "signal", "an AbortSignal", signal);
}

export function readWaitOptions(call: string, options: WaitOptions): WaitOptions {
  const signal = readSignal(call, options);
  const { timeout = Infinity } = options;
  checkNumber(call, "timeout", timeout);
  return { signal, timeout };
}

/** Ends one wait: with the event, by giving up, or with an error. */
type Waiter = (outcome: boolean | { error: unknown }) => void;

/** The callers who wait for one event. A wait that has ended leaves no timer and no listener behind. */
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

  /** Resolves to `ifWoken`, or to `ifGivenUp` if the signal or timeout comes first. */
  wait<T>({ signal, timeout = Infinity }: WaitOptions, ifWoken: T, ifGivenUp: T): Promise<T> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => waiter(false);
      const timer = timeout < Infinity ? new HostTimer(giveUp) : undefined;
      const waiter: Waiter = (outcome) => {
        // This comes first, so that a stack overflow further on loses no wake-up.
        if (typeof outcome === "object") reject(outcome.error);
        else resolve(outcome ? ifWoken : ifGivenUp);
        signal?.removeEventListener("abort", giveUp);
        timer?.set(Infinity);
        this.#waiters.delete(waiter);
        if (this.#waiters.size === 0) this.#onEmpty?.();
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
