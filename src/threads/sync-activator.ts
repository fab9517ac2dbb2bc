/// <reference lib="esnext.disposable" preserve="true" />

import { wrongType } from "../common/checks.js";
import { PortSender } from "./message-port.js";
import { SlotSender } from "./shared-memory.js";
import type { Sender, SyncHandle } from "./transport.js";

function openSender(handle: SyncHandle | null | undefined): Sender | undefined {
  if (handle?.transport === "shared-memory") return SlotSender.open(handle);
  return handle?.transport === "message-port" ? PortSender.open(handle) : undefined;
}

/**
 * Activates one path of a queue on another thread. Repeats take no memory.
 *
 * On the message-port transport, yield to the event loop or call {@link close} before you block or
 * exit: the latest activation may be waiting for an acknowledgement.
 */
export class SyncActivator {
  readonly #sender: Sender;

  /** @throws TypeError if `handle` did not come whole from `SyncActivations.share`. */
  constructor(handle: SyncHandle) {
    const sender = openSender(handle);
    if (sender === undefined) {
      throw wrongType(
        "SyncActivator",
        "handle",
        "the handle from share(), sent by postMessage",
        handle,
      );
    }
    this.#sender = sender;
  }

  /** Returns true if the path will be delivered, and false once either side has closed. */
  activate(): boolean {
    return this.#sender.activate();
  }

  /** Releases the handle. What was accepted is still delivered. */
  close(): void {
    this.#sender.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
