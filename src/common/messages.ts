// Message ports, on any platform.

interface EmitterPort extends MessagePort {
  on?(type: "message", listener: (data: unknown) => void): unknown;
}

/**
 * Starts `port`, and passes the data of each message to `listener`.
 *
 * Node's `on` makes no `MessageEvent`. From Node 22 the first such event loads the HTTP client,
 * which takes 3 MB and 100 ms, and on Node 22 ends a process that cannot run Wasm.
 */
export function receiveMessages(port: EmitterPort, listener: (data: unknown) => void): void {
  if (port.on) port.on("message", listener);
  else port.addEventListener("message", (event) => listener(event.data));
  port.start();
}

/** Closing one end would stop the messages, but Deno frees a channel only once both are closed. */
export function closeChannel({ port1, port2 }: MessageChannel): void {
  port1.close();
  port2.close();
}
