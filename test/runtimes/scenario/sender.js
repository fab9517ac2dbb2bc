// The worker's half of threads.js.

import { SyncActivator } from "activation-queue/threads";
import { expectEqual } from "./helpers.js";

/** Time for an owner that nothing keeps alive to exit. */
const SILENCE_MS = 200;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function send(handles) {
  const [burst, steady] = [new SyncActivator(handles.burst), new SyncActivator(handles.steady)];
  await sleep(SILENCE_MS);
  for (let i = 0; i < 10_000; i++) expectEqual("an open handle accepts", burst.activate(), true);
  burst.close();
  expectEqual("a closed handle accepts", burst.activate(), false);

  const rows = new SyncActivator(handles.rows);
  expectEqual("one extension is accepted", rows.activateExtension(17), true);
  expectEqual("a batch is accepted", rows.activateExtensions(Uint16Array.of(49_999, 0, 0)), true);
  // The owner revokes this handle once it has seen them all.
  while (rows.activateExtension(17)) await sleep(5);

  while (steady.activate()) await sleep(5);
}
