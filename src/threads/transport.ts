export type TransportName = "shared-memory" | "message-port";

/** Post it to another thread, and give it to a `SyncActivator` there. Its contents are private. */
export interface SyncHandle {
  readonly transport: TransportName;
}

export interface SharedHandle {
  handle: SyncHandle;
  /**
   * For `postMessage`'s transfer list. Typed so that it suits both the DOM's and Node's, without
   * needing the types of either.
   */
  transfer: never[];
}

/** The owner's end of a transport. It reports each arrival by calling what `share` was given. */
export interface Receiver {
  /** Whether a handle can still report an arrival, even after `close`. */
  readonly listening: boolean;
  share(arrive: () => void): SharedHandle;
  /** Reports what has arrived, as far as that needs no turn of the event loop. */
  collect(): void;
  /** While parked, a receiver must notice arrivals unasked. */
  setParked(parked: boolean): void;
  /** Reports what has arrived, and has senders refuse what comes later. */
  close(): void;
}

/** The other thread's end of one handle. */
export interface Sender {
  activate(): boolean;
  close(): void;
}
