/// <reference lib="esnext.disposable" preserve="true" />

import { checkOptions, wrongType } from "../common/checks.js";
import { copyPath, type Path } from "../common/path.js";
import { internalsOf, type Attachment } from "../queue/internals.js";
import type { PendingSet } from "../queue/pending-set.js";
import type { Intake } from "../queue/sources.js";
import type { ActivationQueue } from "../queue/types.js";
import { PortReceiver } from "./message-port.js";
import { KeepAlive } from "./ports.js";
import { SlotReceiver, hasSharedMemory } from "./shared-memory.js";
import type { Receiver, SharedHandle, TransportName } from "./transport.js";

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
export class SyncActivations {
  /** The transport in use. */
  readonly transport: TransportName;
  readonly #receiver: Receiver;
  readonly #attachment: Attachment;
  readonly #pendingSet: PendingSet;
  readonly #keepAlive = new KeepAlive();
  /** Distinct paths that have arrived and wait for an `advance()`. */
  readonly #arrived = new Map<string, readonly number[]>();
  #closed = false;

  constructor(queue: ActivationQueue, options: SyncActivationsOptions = {}) {
    const call = "SyncActivations";
    const host = internalsOf(queue);
    if (host === undefined) throw wrongType(call, "queue", "an Activations", queue);
    this.#pendingSet = host.pendingSet;
    this.transport = chooseTransport(call, options);
    const notify = (): void => this.#notify();
    this.#receiver =
      this.transport === "shared-memory" ? new SlotReceiver(notify) : new PortReceiver(notify);
    this.#attachment = host.attach({
      hasArrivals: () => this.#hasArrivals(),
      drain: (intake) => this.#drain(intake),
      setParked: (parked) => this.#setParked(parked && !this.#closed),
      dispose: () => this.close(),
    });
    if (queue.disposed) this.close();
  }

  /**
   * Makes a handle that activates `path`. Send it with `postMessage(handle, transfer)`.
   *
   * @throws Error if this inbox is closed.
   */
  share(path: Path): SharedHandle {
    const copy = copyPath("share", path);
    if (this.#closed)
      throw new Error("share: this inbox is closed, or its queue disposed; open a new one");
    this.#pendingSet.checkFits("share", copy);
    const key = copy.join();
    return this.#receiver.share(() => this.#arrived.set(key, copy));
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

  [Symbol.dispose](): void {
    this.close();
  }

  #hasArrivals(): boolean {
    this.#receiver.collect();
    return this.#arrived.size > 0;
  }

  #drain(intake: Intake): void {
    if (!this.#hasArrivals()) return;
    for (const [key, path] of this.#arrived) {
      if (!intake.admit(path)) break;
      this.#arrived.delete(key);
    }
    this.#detachIfDone();
  }

  #setParked(parked: boolean): void {
    this.#keepAlive.hold(parked);
    this.#receiver.setParked(parked);
  }

  #notify(): void {
    if (this.#arrived.size > 0) this.#attachment.notify();
    else this.#detachIfDone();
  }

  #detachIfDone(): void {
    if (this.#closed && this.#arrived.size === 0 && !this.#receiver.listening)
      this.#attachment.detach();
  }
}
