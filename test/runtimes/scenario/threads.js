import { SyncActivations } from "activation-queue/threads";
import { abortSoon, expectEqual, step } from "./helpers.js";

const WAKE_UPS = 3;
const ROWS = ["5,0", "5,17", "5,49999"];

/**
 * `startWorker()` runs sender.js, in a worker that does not keep the process alive if the runtime
 * has such. It returns `{ post(message, transfer), finished() }`.
 */
export async function wakesFromWorker(Activations, transport, startWorker) {
  const queue = new Activations();
  const inbox = new SyncActivations(queue, { transport });
  const [burst, steady] = [inbox.share([1, 2]), inbox.share([3])];
  const rows = inbox.share([5], { extensions: 50_000 });
  const worker = startWorker();
  worker.post({ burst: burst.handle, steady: steady.handle, rows: rows.handle }, [
    ...rows.transfer,
    ...burst.transfer,
    ...steady.transfer,
  ]);

  // Only the parked inbox keeps the process alive here.
  const runs = new Map();
  while (!(runs.has("1,2") && runs.get("3") >= WAKE_UPS)) {
    await queue.park();
    const paths = step(queue).map(String);
    expectEqual(`${transport}: woken for a reason`, paths.length > 0, true);
    for (const path of paths) runs.set(path, (runs.get(path) ?? 0) + 1);
    // The sender turns to `steady` only once it has learnt of this.
    if (ROWS.every((path) => runs.has(path))) inbox.revoke(rows.handle);
  }
  expectEqual(`${transport}: paths`, [...runs.keys()].sort(), ["1,2", "3", ...ROWS]);

  // The sender finishes only once it has learnt of this.
  inbox.close();
  await worker.finished();

  // An inbox left open on a queue that is no longer parked must not keep the process alive.
  new SyncActivations(queue, { transport }).share([4]);
  queue.advance();
  await queue.park({ signal: abortSoon() });
}
