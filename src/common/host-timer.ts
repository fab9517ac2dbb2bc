/** `setTimeout` fires at once when given more. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/** A `setTimeout` that takes any delay, and can be set again. It keeps Node alive while it is set. */
export class HostTimer {
  readonly #callback: () => void;
  #handle: ReturnType<typeof setTimeout> | undefined;
  #firesAt = Infinity;

  constructor(callback: () => void) {
    this.#callback = callback;
  }

  /** `Infinity` unless it is set. */
  get remainingMs(): number {
    return this.#handle === undefined ? Infinity : this.#firesAt - performance.now();
  }

  /** Replaces the delay. `Infinity` stops the timer. */
  set(ms: number): void {
    if (this.#handle !== undefined) clearTimeout(this.#handle);
    this.#handle = undefined;
    if (ms === Infinity) return;
    this.#firesAt = performance.now() + ms;
    this.#handle = setTimeout(
      () => {
        this.#handle = undefined;
        if (ms > MAX_DELAY_MS) this.set(ms - MAX_DELAY_MS);
        else this.#callback();
      },
      Math.min(Math.ceil(ms), MAX_DELAY_MS),
    );
  }
}
