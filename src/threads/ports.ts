// What Node adds to message ports. Elsewhere, these do nothing.

import { closeChannel, receiveMessages } from "../common/messages.js";

interface NodePort extends MessagePort {
  ref?(): void;
  unref?(): void;
}

interface NodeThreads {
  MessagePort: typeof MessagePort;
  receiveMessageOnPort?(port: MessagePort): { message: unknown } | undefined;
}

interface NodeGlobals {
  process?: { getBuiltinModule?(name: "node:worker_threads"): NodeThreads | undefined };
}

/** Sets whether `port` keeps its thread alive. */
export function keepAlive(port: NodePort, alive: boolean): void {
  if (alive) port.ref?.();
  else port.unref?.();
}

/** Listens to `port` without keeping its thread alive. `onClose` hears of a thread that has gone. */
export function listen(
  port: MessagePort,
  onMessage: (data: unknown) => void,
  onClose: () => void,
): void {
  port.addEventListener("close", onClose);
  receiveMessages(port, onMessage);
  keepAlive(port, false);
}

/** Takes the messages that wait at `port` without a turn of the event loop. */
export function receiveNow(port: MessagePort, onMessage: (data: unknown) => void): void {
  // Not an import, which every browser bundler would have to be told about.
  const threads = (globalThis as NodeGlobals).process?.getBuiltinModule?.("node:worker_threads");
  // An Electron renderer has Node's modules, but the web's ports.
  if (threads === undefined || !(port instanceof threads.MessagePort)) return;
  for (let received; (received = threads.receiveMessageOnPort?.(port));)
    onMessage(received.message);
}

function openIdleChannel(): MessageChannel | undefined {
  try {
    const channel = new MessageChannel();
    listen(
      channel.port1,
      () => {},
      () => {},
    );
    return channel;
  } catch {
    // jsdom has no `MessageChannel`, and the one in Next.js's edge runtime throws.
    return undefined;
  }
}

/** Keeps Node alive on request, which a pending `Atomics.waitAsync` does not. */
export class KeepAlive {
  /** Both ends: collecting one would close the other. */
  #channel: MessageChannel | undefined;

  hold(held: boolean): void {
    if (held) this.#channel ??= openIdleChannel();
    if (this.#channel) keepAlive(this.#channel.port1, held);
  }

  close(): void {
    if (this.#channel) closeChannel(this.#channel);
    this.#channel = undefined;
  }
}
