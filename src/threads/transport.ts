import { wrongType } from "../common/checks.js";
import type { ExtensionSet } from "./extension-set.js";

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

/** What one handle activates. A receiver reports its arrivals here. */
export interface Target {
  /** Where to raise extensions. After `closed`, it is a new set for each late arrival. */
  readonly extensions: ExtensionSet | undefined;
  pathArrived(): void;
  /** Some may have been raised in `extensions`. */
  extensionsArrived(): void;
  /** Either side has closed the handle. A late arrival may still be reported. */
  closed(): void;
}

/** The owner's end of a transport. */
export interface Receiver {
  /** Handles that neither side is known to have closed. A closed one may still report an arrival. */
  readonly openHandles: number;
  createExtensions(size: number): ExtensionSet;
  share(target: Target): SharedHandle;
  /** As `close`, for one handle. Returns false if it is not this receiver's. */
  revoke(handle: SyncHandle): boolean;
  /** Reports what has arrived, as far as that needs no turn of the event loop. */
  collect(): void;
  /** While parked, a receiver must notice arrivals unasked. */
  setParked(parked: boolean): void;
  /** Reports what has arrived, and has senders refuse what comes later. */
  close(): void;
}

/** The other thread's end of one handle. */
export interface Sender {
  readonly isOpen: boolean;
  readonly extensions: ExtensionSet | undefined;
  activate(): boolean;
  /** As `activate`, for what the caller has raised in `extensions`. */
  announceExtensions(): boolean;
  close(): void;
}

/** The error for a value that is not the `handle` that it should be. */
export function wrongHandle(call: string, rule: string, value: unknown): TypeError {
  const error = wrongType(call, "handle", rule, value);
  if (typeof value !== "object" || value === null || !("handle" in value)) return error;
  return new TypeError(
    `${error.message}; share() returns { handle, transfer }, so pass its .handle`,
  );
}
