// Tells a loop when the host is owed a turn, and gives it one.

import { closeChannel, receiveMessages } from "../../common/messages.js";

const SLICE_MS = 5;

/**
 * While the clock stands still, as under fake timers or in workerd, a slice is this many runs.
 * That is `SLICE_MS` for operators of 5 µs. With fewer, a coarse clock would pass for a frozen one.
 */
const SLICE_RUNS = 1000;

/**
 * A park counts for at most this. It may have been a long sleep, or it may have ended in a
 * microtask with no turn for the host at all, and only a host callback could tell which.
 */
const MAX_PARK_MS = 0.5;

export class TimeSlice {
  #usedMs = 0;
  #runsSinceTick = 0;
  #mark = performance.now();
  /** Ends the current yield early. Where it waits for a timer, fake timers may never fire that. */
  stopYielding: (() => void) | undefined;

  /** Counts the time since the last call, in which `runs` operators ran. True if the slice is spent. */
  countRuns(runs: number): boolean {
    this.#runsSinceTick += Math.max(runs, 1);
    this.#usedMs += this.#lap();
    return this.#usedMs >= SLICE_MS || this.#runsSinceTick >= SLICE_RUNS;
  }

  countPark(): void {
    this.#usedMs += Math.min(this.#lap(), MAX_PARK_MS);
  }

  async yieldToHost(): Promise<void> {
    await new Promise<void>((resolve) => inNextTask((this.stopYielding = resolve)));
    this.#lap();
    this.#usedMs = this.#runsSinceTick = 0;
  }

  #lap(): number {
    const last = this.#mark;
    this.#mark = performance.now();
    if (!(this.#mark > last)) return 0;
    this.#runsSinceTick = 0;
    return this.#mark - last;
  }
}

/**
 * A message is neither clamped like `setTimeout` nor held by fake timers. Each has its own channel:
 * an open one keeps Node alive, and Node drains a busy one without running timers.
 */
function inNextTask(callback: () => void): void {
  // workerd delivers a message in a microtask, which gives the host no turn.
  if (globalThis.navigator?.userAgent === "Cloudflare-Workers") return void setTimeout(callback);
  try {
    const channel = new MessageChannel();
    receiveMessages(channel.port1, () => {
      closeChannel(channel);
      callback();
    });
    channel.port2.postMessage(0);
  } catch {
    // jsdom has no `MessageChannel`, and the one in Next.js's edge runtime throws.
    setTimeout(callback);
  }
}
