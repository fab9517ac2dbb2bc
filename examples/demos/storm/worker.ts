// An eager source on another thread. It activates its operator in each of the storm's queues.

import { SyncActivator, type SyncHandle } from "activation-queue/threads";

/** What the queues' thread sends. Only its first message has the handles. */
export interface Command {
  handles?: SyncHandle[];
  paused: boolean;
}

const BURST_SIZE = 100;
const BURST_INTERVAL_MS = 100;

let activators: SyncActivator[] = [];
let timer: ReturnType<typeof setInterval> | undefined;
let sent = 0;

function burst(): void {
  for (let count = 0; count < BURST_SIZE; count++) {
    for (const activator of activators) activator.activate();
  }
  sent += BURST_SIZE;
  // Only for the page's counter: activations travel through the handles.
  postMessage(sent);
}

addEventListener("message", ({ data: { handles, paused } }: MessageEvent<Command>) => {
  if (handles) activators = handles.map((handle) => new SyncActivator(handle));
  clearInterval(timer);
  if (!paused) timer = setInterval(burst, BURST_INTERVAL_MS);
});
