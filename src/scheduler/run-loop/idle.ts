import { Waiters, readWaitOptions, type WaitOptions } from "../../common/waiters.js";

/** Those who wait for a scheduler to fall idle. */
export class IdleWaiters {
  readonly #waiters = new Waiters();
  readonly #isIdle: () => boolean;

  constructor(isIdle: () => boolean) {
    this.#isIdle = isIdle;
  }

  /** Only a caller who gives options can give up, and so is told whether the scheduler is idle. */
  wait(options: WaitOptions | undefined): Promise<boolean | undefined> {
    const limits = options === undefined ? {} : readWaitOptions("idle", options);
    return new Promise((resolve, reject) => {
      if (this.#isIdle()) resolve(options && true);
      else if (limits.signal?.aborted) resolve(false);
      else this.#waiters.wait(limits, options && true, false).then(resolve, reject);
    });
  }

  /** Call it after anything that may have left the scheduler idle. */
  review(): void {
    if (this.#waiters.size === 0) return;
    try {
      if (this.#isIdle()) this.#waiters.wake();
    } catch (error) {
      // The queue's clock threw.
      this.#waiters.fail(error);
    }
  }
}
