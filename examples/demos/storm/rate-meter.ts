const WINDOW_MS = 1000;

/** A rate counts as reached from this share of it, which allows for a late frame. */
const REACHED_SHARE = 0.95;

/** Measures the records sent in each second of real time, against the rate that was asked for. */
export class RateMeter {
  /** The records a second of the last window, if they fell short. */
  shortfall: number | undefined;
  readonly #askedPerSecond: number;
  #start: { ms: number; sent: number } | undefined;

  constructor(askedPerSecond: number) {
    this.#askedPerSecond = askedPerSecond;
  }

  /** Notes that `sent` records had been sent by the time `ms`. */
  record(ms: number, sent: number): void {
    // A window starts with records, not with the wait for a thread to load.
    if (sent === 0) return;
    this.#start ??= { ms, sent };
    const spanMs = ms - this.#start.ms;
    if (spanMs < WINDOW_MS) return;
    const perSecond = Math.round((1000 * (sent - this.#start.sent)) / spanMs);
    this.shortfall = perSecond < REACHED_SHARE * this.#askedPerSecond ? perSecond : undefined;
    this.#start = { ms, sent };
  }

  /** Starts a new window, so that time spent paused or hidden does not count. */
  skipGap(): void {
    this.#start = undefined;
  }
}
