import type { Core } from "./core.js";
import type { Handle, TimerCalls } from "./door.js";
import { AFTER, DEBOUNCE, WITHIN, isDelay, meansNow, type TimerKind } from "./timers/kinds.js";
import type { RowHolder } from "./timers/table.js";
import { NO_ROW } from "./timers/trie.js";

/** The timer methods of an `Activator` or an operator. */
export class HandleTimers implements TimerCalls, RowHolder {
  row = NO_ROW;
  readonly #core: Core;
  declare readonly path: readonly number[];
  readonly #handle: Handle;
  readonly #onDue: ((handle: Handle) => void) | undefined;

  /** `onDue` hears when a timer has put the path in the queue, while this holds its row. */
  constructor(
    core: Core,
    handle: Handle,
    path: readonly number[],
    onDue?: (handle: Handle) => void,
  ) {
    this.#core = core;
    this.path = path;
    this.#handle = handle;
    this.#onDue = onDue;
  }

  activateAfter(ms: number): void {
    if (isDelay(ms)) this.#core.setTimerOf(this, AFTER, ms);
    else this.#setNoTimer(AFTER, ms);
  }

  activateWithin(ms: number): void {
    if (isDelay(ms)) this.#core.setTimerOf(this, WITHIN, ms);
    else this.#setNoTimer(WITHIN, ms);
  }

  debounce(ms: number): void {
    if (isDelay(ms)) this.#core.setTimerOf(this, DEBOUNCE, ms);
    else this.#setNoTimer(DEBOUNCE, ms);
  }

  cancelTimers(): void {
    this.#core.cancelTimersOf(this);
  }

  delivered(): void {
    this.#onDue?.(this.#handle);
  }

  #setNoTimer(kind: TimerKind, ms: number): void {
    if (meansNow(kind, ms)) this.#handle.activate();
    if (kind === DEBOUNCE) this.#core.dropDebounce(this.path);
  }
}
