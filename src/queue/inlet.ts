// The queue's one internal hook. `activation-queue/threads` feeds a queue through it, as do timers.

/** A source of activations that the queue asks, rather than being told. */
export interface Inlet {
  hasArrivals(): boolean;
  /** Hands over the paths that have arrived, and keeps those from the first that `admit` refuses. */
  drain(admit: (path: readonly number[]) => boolean): void;
  /** While the queue is parked, an inlet with a socket must call `notify` after each arrival. */
  setParked(parked: boolean): void;
  /** The queue is disposed, and will not ask again. */
  dispose(): void;
}

/** The queue, as an attached inlet sees it. */
export interface Socket {
  /** Throws `CapacityError` if not even an empty queue could hold `path`. */
  checkFits(call: string, path: readonly number[]): void;
  /** Has a parked queue look for arrivals. */
  notify(): void;
  detach(): void;
}

export const attachInlet: unique symbol = Symbol();

export interface InletHost {
  [attachInlet](inlet: Inlet): Socket;
}
