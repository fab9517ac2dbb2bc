import type { Core } from "./core.js";
import type { TimerCalls } from "./door.js";
import { AFTER, DEBOUNCE, WITHIN, type TimerKind } from "./timers/timers.js";

/** The timer methods of an `Activator` or an operator. */
export class HandleTimers implements TimerCalls {
  readonly #core: Core;
  readonly #handle: { activate(): void };
  readonly #path: readonly number[];

  constructor(core: Core, handle: { activate(): void }, path: readonly number[]) {
    this.#core = core;
    this.#handle = handle;
    this.#path = path;
  }

  activateAfter(ms: number): void {
    this.#set(AFTER, ms);
  }

  activateWithin(ms: number): void {
    this.#set(WITHIN, ms);
  }

  debounce(ms: number): void {
    this.#set(DEBOUNCE, ms);
  }

  cancelTimers(): void {
    this.#core.cancelTimers(this.#path);
  }

  #set(kind: TimerKind, ms: number): void {
    if (typeof ms === "number" && ms <= 0) this.#handle.activate();
    this.#core.setTimer(kind, this.#path, ms);
  }
}
