// The message-port transport: activate-acknowledge over one channel a handle.
//
//   sender                        owner
//   what it owes           ->     holds that for delivery
//   (later calls: owed)    <-     ACK
//   what it owes, if any   ->
//
// A sender's last message has CLOSE in it, with whatever it still owes. An owner that closes first
// sends CLOSE and listens for that answer, because the sender accepts activations until it hears.
//
// A port that closes with no such goodbye has lost its thread, and with it what that thread owed.
// The owner cannot know what that was, so it activates everything that it could have been.

import { hasMethod } from "../common/checks.js";
import { ExtensionSet, byWord, isExtensionCount } from "./extension-set.js";
import { keepAlive, listen, receiveNow } from "./ports.js";
import type { Receiver, Sender, SharedHandle, SyncHandle, Target } from "./transport.js";

const ACK = 0;
const ACTIVATE = 1;
const CLOSE = 2;

/** Flags; or flags and then extensions, as pairs of the arguments of `ExtensionSet.raiseWord`. */
type Message = number | readonly number[];

/** A sender reads the extensions that it owes through this buffer. */
const readBuffer = /* @__PURE__ */ new Uint32Array(256);

interface PortHandle extends SyncHandle {
  readonly port: MessagePort;
  readonly extensions: number;
}

/** One sender a port: a second could not tell that the first had closed it. */
const senders = new WeakMap<MessagePort, PortSender>();

export class PortSender implements Sender {
  isOpen = true;
  readonly extensions: ExtensionSet | undefined;
  readonly #port: MessagePort;
  #awaitingAck = false;
  #owesPath = false;
  #owesAnything = false;

  /** A sender for `handle`, unless it is malformed. */
  static open(handle: SyncHandle): PortSender | undefined {
    const { port, extensions } = handle as PortHandle;
    if (!hasMethod(port, "postMessage") || !hasMethod(port, "start")) return undefined;
    if (!isExtensionCount(extensions)) return undefined;
    if (!senders.has(port)) senders.set(port, new PortSender(port, extensions));
    return senders.get(port);
  }

  private constructor(port: MessagePort, extensions: number) {
    this.#port = port;
    this.extensions = extensions > 0 ? new ExtensionSet(extensions) : undefined;
    listen(
      port,
      (message) => (message === ACK ? this.#acknowledge() : this.close()),
      () => {
        this.isOpen = false;
        port.close();
      },
    );
  }

  activate(): boolean {
    this.#owesPath = true;
    return this.#announce();
  }

  announceExtensions(): boolean {
    return this.#announce();
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#send(CLOSE);
    this.#port.close();
  }

  /** Sends what is owed: now, or after the next acknowledgement. */
  #announce(): boolean {
    if (!this.isOpen) return false;
    if (!this.#awaitingAck) this.#send(0);
    else if (!this.#owesAnything) this.#setOwing(true);
    return true;
  }

  #acknowledge(): void {
    this.#awaitingAck = false;
    if (!this.#owesAnything || !this.isOpen) return;
    this.#setOwing(false);
    this.#send(0);
  }

  #send(flags: number): void {
    const words = [this.#owesPath ? flags | ACTIVATE : flags];
    while (this.extensions?.isEmpty === false) {
      byWord(
        this.extensions.take(0, readBuffer),
        (position) => readBuffer[position],
        (index, bits) => words.push(index, bits),
      );
    }
    this.#port.postMessage((words.length > 1 ? words : words[0]) satisfies Message);
    // Only now, since a message that was never posted would never be acknowledged.
    this.#owesPath = false;
    this.#awaitingAck = true;
  }

  /** A worker must not run out of things to do, and exit, while it owes an activation. */
  #setOwing(owing: boolean): void {
    this.#owesAnything = owing;
    keepAlive(this.#port, owing);
  }
}

/** The owner's end of one handle. */
class Channel {
  readonly #port: MessagePort;
  readonly #target: Target;
  readonly #report: (ended: boolean) => void;
  /** Until its first message, a sender cannot owe anything. */
  #heardFrom = false;
  #closing = false;
  #ended = false;

  /** `report` is called after each message, and once with `ended` when no more can come. */
  constructor(port: MessagePort, target: Target, report: (ended: boolean) => void) {
    this.#port = port;
    this.#target = target;
    this.#report = report;
    listen(
      port,
      (message) => this.#receive(message as Message),
      () => this.#loseSender(),
    );
  }

  close(): void {
    if (this.#closing || this.#ended) return;
    this.#closing = true;
    // CLOSE is sent first, so that an eager sender cannot keep `receiveNow` busy for ever.
    this.#port.postMessage(CLOSE);
    receiveNow(this.#port, (message) => this.#receive(message as Message));
    this.#target.closed();
  }

  #receive(message: Message): void {
    if (this.#ended) return;
    const target = this.#target;
    const flags = typeof message === "number" ? message : message[0];
    this.#heardFrom = true;
    if (typeof message !== "number") {
      for (let i = 1; i < message.length; i += 2)
        target.extensions?.raiseWord(message[i], message[i + 1]);
    }
    if (flags & ACTIVATE) target.pathArrived();
    target.extensionsArrived();
    this.#ended = (flags & CLOSE) !== 0;
    if (this.#ended) target.closed();
    this.#report(this.#ended);
    if (this.#ended) this.#port.close();
    // In a microtask, so that a parked owner need not wait while the sender's thread is woken.
    else void Promise.resolve().then(() => this.#port.postMessage(ACK));
  }

  /** Stands in for the missing goodbye. A revoked handle that never sent anything owes nothing. */
  #loseSender(): void {
    if (this.#ended) return;
    if (this.#heardFrom) this.#target.extensions?.raiseAll();
    this.#receive(this.#heardFrom || !this.#closing ? ACTIVATE | CLOSE : CLOSE);
  }
}

export class PortReceiver implements Receiver {
  readonly #notify: () => void;
  /**
   * Those that neither side has closed. One that waits for its sender's goodbye is held only by its
   * port, because in some browsers a sender can be gone without the owner ever hearing of it.
   */
  readonly #channels = new Set<Channel>();
  readonly #byHandle = new WeakMap<SyncHandle, Channel>();

  constructor(notify: () => void) {
    this.#notify = notify;
  }

  get openHandles(): number {
    return this.#channels.size;
  }

  createExtensions(size: number): ExtensionSet {
    return new ExtensionSet(size);
  }

  share(target: Target): SharedHandle {
    const { port1, port2 } = new MessageChannel();
    const channel = new Channel(port1, target, (ended) => {
      if (ended) this.#channels.delete(channel);
      this.#notify();
    });
    const extensions = target.extensions?.size ?? 0;
    const handle: PortHandle = { transport: "message-port", port: port2, extensions };
    this.#channels.add(channel);
    this.#byHandle.set(handle, channel);
    return { handle, transfer: [port2 as never] };
  }

  revoke(handle: SyncHandle): boolean {
    const channel = this.#byHandle.get(handle);
    if (channel !== undefined) this.#closeChannel(channel);
    return channel !== undefined;
  }

  collect(): void {}

  setParked(): void {}

  close(): void {
    for (const channel of this.#channels) this.#closeChannel(channel);
  }

  #closeChannel(channel: Channel): void {
    this.#channels.delete(channel);
    channel.close();
  }
}
