import { checkOptions, wrongNumber, wrongType } from "../common/checks.js";
import { checkExtensible, copyPath, type Path } from "../common/path.js";
import { dispose, Loggable, SUMMARY } from "../common/protocols.js";
import { doorOf, type ActivationSource, type Door, type Sink } from "../queue/door.js";
import type { ActivationQueue } from "../queue/types.js";
import { Arrivals } from "./arrivals.js";
import { isExtensionCount } from "./extension-set.js";
import { PortReceiver } from "./message-port.js";
import { KeepAlive } from "./ports.js";
import { SlotReceiver, hasSharedMemory } from "./shared-memory.js";
import {
  wrongHandle,
  type Receiver,
  type SharedHandle,
  type SyncHandle,
  type TransportName,
} from "./transport.js";

export interface ShareOptions {
  /** The handle can also activate `[...path, segment]` for each segment below this. At most 2^24. */
  extensions?: number | undefined;
}

export interface SyncActivationsOptions {
  /** The default, `"auto"`, takes shared memory where there is any. */
  transport?: "auto" | TransportName | undefined;
}

function chooseTransport(call: string, options: SyncActivationsOptions): TransportName {
  checkOptions(call, options);
  const { transport = "auto" } = options;
  if (transport === "auto") return hasSharedMemory() ? "shared-memory" : "message-port";
  if (transport !== "shared-memory" && transport !== "message-port") {
    const error = wrongType(
      call,
      "transport",
      '"auto", "shared-memory" or "message-port"',
      transport,
    );
    throw typeof transport === "string" ? new RangeError(error.message) : error;
  }
  if (transport === "shared-memory" && !hasSharedMemory()) {
    throw new Error(
      `${call}: "shared-memory" needs SharedArrayBuffer and Atomics.waitAsync; ` +
        'serve the page with cross-origin isolation, or use "message-port"',
    );
  }
  return transport;
}

/**
 * A queue's inbox for activations from other threads. Memory follows the number of handles, not of
 * calls. While it is open and its queue is parked, it keeps Node alive.
 */
export class SyncActivations extends Loggable {
  /** The transport in use. */
  readonly transport: TransportName;
  readonly #receiver: Receiver;
  readonly #door: Door;
  readonly #keepAlive = new KeepAlive();
  readonly #arrivals = new Arrivals((size) => this.#receiver.createExtensions(size));
  readonly #source: ActivationSource = {
    pollArrivals: () => this.#pollArrivals(),
    drain: (sink) => this.#drain(sink),
    setParked: (parked) => this.#setParked(parked && !this.#closed),
    dispose: () => this.close(),
  };
  #closed = false;

  constructor(queue: ActivationQueue, options: SyncActivationsOptions = {}) {
    super();
    const call = "SyncActivations";
    this.#door = doorOf(call, queue);
    this.transport = chooseTransport(call, options);
    const notify = (): void => this.#notify();
    this.#receiver =
      this.transport === "shared-memory" ? new SlotReceiver(notify) : new PortReceiver(notify);
    this.#door.addSource(this.#source);
    if (queue.disposed) this.close();
  }

  /**
   * Makes a handle that activates `path`. Send it with `postMessage(handle, transfer)`.
   *
   * @throws Error if this inbox is closed.
   */
  share(path: Path, options: ShareOptions = {}): SharedHandle {
    const call = "share";
    const copy = copyPath(call, path);
    checkOptions(call, options);
    const { extensions: count = 0 } = options;
    if (!isExtensionCount(count))
      throw wrongNumber(call, "extensions", "an integer in [0, 2^24]", count);
    if (count > 0) checkExtensible(call, copy);
    if (this.#closed)
      throw new Error("share: this inbox is closed, or its queue disposed; open a new one");
    this.#door.checkFits(call, count > 0 ? [...copy, count - 1] : copy);
    const shared = this.#receiver.share(this.#arrivals.targetFor(copy, count));
    // For logs on the other thread.
    Object.assign(shared.handle, { path: [...copy] });
    // Keeps Vue from wrapping the handle in a proxy, which can be neither posted nor revoked.
    Object.defineProperty(shared.handle, Symbol.toStringTag, { value: "SyncHandle" });
    // Sharing collects what has arrived.
    this.#notify();
    return shared;
  }

  /**
   * Closes one handle, as {@link close} closes all. A second call does nothing.
   *
   * @throws TypeError unless `handle` is the very object that this inbox's `share` returned.
   */
  revoke(handle: SyncHandle): void {
    if (typeof handle !== "object" || handle === null || !this.#receiver.revoke(handle)) {
      throw wrongHandle("revoke", "a handle that this inbox's share() returned", handle);
    }
    this.#notify();
  }

  /** Takes in what has arrived, and has every `SyncActivator` refuse what comes later. */
  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#setParked(false);
    this.#keepAlive.close();
    this.#receiver.close();
    this.#notify();
  }

  [dispose](): void {
    this.close();
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return "SyncActivations";
  }

  /** @internal */
  protected [SUMMARY](): object {
    const { transport } = this;
    return { transport, handles: this.#receiver.openHandles, closed: this.#closed };
  }

  #pollArrivals(): boolean {
    this.#receiver.collect();
    return !this.#arrivals.isEmpty;
  }

  #drain(sink: Sink): void {
    if (!this.#pollArrivals()) return;
    this.#arrivals.drain(sink);
    this.#detachIfDone();
  }

  #setParked(parked: boolean): void {
    this.#keepAlive.hold(parked);
    this.#receiver.setParked(parked);
  }

  #notify(): void {
    if (!this.#arrivals.isEmpty) this.#door.addSource(this.#source);
    else this.#detachIfDone();
  }

  /** A late arrival, from a port that had yet to hear of the closing, adds the source again. */
  #detachIfDone(): void {
    if (this.#closed && this.#arrivals.isEmpty) this.#door.removeSource(this.#source);
  }
}
