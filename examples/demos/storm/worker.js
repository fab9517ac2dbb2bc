// An eager source on another thread. It activates its operator in each of the page's queues.

import { SyncActivator } from "activation-queue/threads";

const BURST_SIZE = 100;
const BURST_INTERVAL_MS = 100;

let activators = [];
let timer;
let sent = 0;

function burst() {
  for (let count = 0; count < BURST_SIZE; count++) {
    for (const activator of activators) activator.activate();
  }
  sent += BURST_SIZE;
  // Only for the page's counter: activations travel through the handles.
  postMessage(sent);
}

addEventListener("message", ({ data: { handles, paused } }) => {
  if (handles) activators = handles.map((handle) => new SyncActivator(handle));
  clearInterval(timer);
  if (!paused) timer = setInterval(burst, BURST_INTERVAL_MS);
});
