// Tells a loop when the host is owed a turn, and gives it one.

const SLICE_MS = 5;

/** A step counts for at least this, so that a frozen or coarse clock still ends the slice. */
const MIN_STEP_MS = 0.001;

/**
 * A park counts for at most this. It may have been a long sleep, or it may have ended in a
 * microtask with no turn for the host at all, and only a host callback could tell which.
 */
const MAX_PARK_MS = 0.5;

export class TimeSlice {
  #usedMs = 0;
  #mark = performance.now();

  get spent(): boolean {
    return this.#usedMs >= SLICE_MS;
  }

  countStep(): void {
    this.#usedMs += Math.max(this.#lap(), MIN_STEP_MS);
  }

  countPark(): void {
    this.#usedMs += Math.min(this.#lap(), MAX_PARK_MS);
  }

  async yieldToHost(): Promise<void> {
    await nextTask();
    this.#lap();
    this.#usedMs = 0;
  }

  #lap(): number {
    const last = this.#mark;
    this.#mark = performance.now();
    return Math.max(0, this.#mark - last);
  }
}

/**
 * A message is neither clamped like `setTimeout` nor held by fake timers. Each has its own channel:
 * an open one keeps Node alive, and Node drains a busy one without running timers.
 */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    // workerd delivers a message in a microtask, which gives the host no turn.
    const isWorkerd = globalThis.navigator?.userAgent === "Cloudflare-Workers";
    if (isWorkerd || typeof MessageChannel !== "function") return void setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener("message", () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(0);
  });
}
