// The message-port transport: activate-acknowledge over one channel a handle.
//
//   sender                        owner
//   ACTIVATE               ->     holds the path for delivery
//   (later calls: dirty)   <-     ACK
//   ACTIVATE, if dirty     ->
//
// A sender's last message is CLOSE, with ACTIVATE added if it is dirty. An owner that closes first
// sends CLOSE and listens for that answer, because the sender accepts activations until it hears.

import { hasMethod } from "../common/checks.js";
import { keepAlive, listen, receiveNow } from "./ports.js";
import type { Receiver, Sender, SharedHandle, SyncHandle } from "./transport.js";

const ACK = 0;
const ACTIVATE = 1;
const CLOSE = 2;

interface PortHandle extends SyncHandle {
  readonly port: MessagePort;
}

/** One sender a port: a second could not tell that the first had closed it. */
const senders = new WeakMap<MessagePort, PortSender>();

export class PortSender implements Sender {
  readonly #port: MessagePort;
  #open = true;
  #awaitingAck = false;
  #dirty = false;

  /** A sender for `handle`, unless it is malformed. */
  static open(handle: SyncHandle): PortSender | undefined {
    const { port } = handle as PortHandle;
    if (!hasMethod(port, "postMessage") || !hasMethod(port, "start")) return undefined;
    if (!senders.has(port)) senders.set(port, new PortSender(port));
    return senders.get(port);
  }

  private constructor(port: MessagePort) {
    this.#port = port;
    listen(
      port,
      (message) => (message === ACK ? this.#acknowledge() : this.close()),
      () => (this.#open = false),
    );
  }

  activate(): boolean {
    if (!this.#open) return false;
    if (!this.#awaitingAck) {
      this.#awaitingAck = true;
      this.#port.postMessage(ACTIVATE);
    } else if (!this.#dirty) this.#setDirty(true);
    return true;
  }

  close(): void {
    if (!this.#open) return;
    this.#open = false;
    this.#port.postMessage(this.#dirty ? ACTIVATE | CLOSE : CLOSE);
    this.#port.close();
  }

  #acknowledge(): void {
    this.#awaitingAck = false;
    if (!this.#dirty) return;
    this.#setDirty(false);
    this.activate();
  }

  /** A worker must not run out of things to do, and exit, while it owes an activation. */
  #setDirty(dirty: boolean): void {
    this.#dirty = dirty;
    keepAlive(this.#port, dirty);
  }
}

export class PortReceiver implements Receiver {
  readonly #notify: () => void;
  /** Each open port, with the function that takes its messages. */
  readonly #ports = new Map<MessagePort, (message: unknown) => void>();

  constructor(notify: () => void) {
    this.#notify = notify;
  }

  get listening(): boolean {
    return this.#ports.size > 0;
  }

  share(arrive: () => void): SharedHandle {
    const { port1, port2 } = new MessageChannel();
    const receive = (message: unknown): void => {
      if (message !== CLOSE) arrive();
      if (message !== ACTIVATE && this.#ports.delete(port1)) port1.close();
      this.#notify();
      // In a microtask, so that a parked owner need not wait while the sender's thread is woken.
      if (message === ACTIVATE) void Promise.resolve().then(() => port1.postMessage(ACK));
    };
    listen(port1, receive, () => receive(CLOSE));
    this.#ports.set(port1, receive);
    const handle: PortHandle = { transport: "message-port", port: port2 };
    return { handle, transfer: [port2 as never] };
  }

  collect(): void {}

  setParked(): void {}

  close(): void {
    for (const [port, receive] of this.#ports) {
      // First, so that an eager sender cannot keep this loop going.
      port.postMessage(CLOSE);
      receiveNow(port, receive);
    }
  }
}
