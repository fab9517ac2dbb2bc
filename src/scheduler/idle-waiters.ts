import type { QueueLink } from "./queue-link.js";

/** Those who wait for a scheduler to fall idle. */
export class IdleWaiters {
  readonly #link: QueueLink;
  readonly #isIdle: () => boolean;
  readonly #waiters: { resolve(): void; reject(error: unknown): void }[] = [];

  constructor(link: QueueLink, isIdle: () => boolean) {
    this.#link = link;
    this.#isIdle = isIdle;
  }

  wait(): Promise<void> {
    return new Promise((resolve, reject) => {
      // A queue has one listener, which a disposed scheduler must leave to its successor.
      if (this.#isIdle()) return resolve();
      this.#waiters.push({ resolve, reject });
      this.#link.watchDrops(() => this.review());
    });
  }

  /** Call it after anything that may have left the scheduler idle. */
  review(): void {
    if (this.#waiters.length === 0) return;
    try {
      if (!this.#isIdle()) return;
      for (const { resolve } of this.#waiters.splice(0)) resolve();
    } catch (error) {
      // The queue's clock threw.
      for (const { reject } of this.#waiters.splice(0)) reject(error);
    }
    this.#link.watchDrops(undefined);
  }
}
