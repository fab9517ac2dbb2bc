// Two threads wake each other in turn through `run()`, against the bare call under each transport.

import { once } from "node:events";
import { MessageChannel, Worker } from "node:worker_threads";
import type { TransportName } from "activation-queue/threads";
import { mapValues } from "../collections.ts";
import { cpuNsSince, raceSelfTimed, type SelfTimed } from "../measure.ts";
import { multipleOf, type Cases } from "../results.ts";
import type { EchoData } from "../threads/echo.ts";
import { SIDES, type SideName } from "../threads/sides.ts";

const TRIPS = 4000;
const ROUNDS = 8;

const BARE: Record<TransportName, SideName> = {
  "shared-memory": "waitAsync",
  "message-port": "postMessage",
};

/** The task gives the CPU time of a round trip, in both threads together. */
async function connect(side: SideName): Promise<SelfTimed> {
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(new URL("../threads/echo.ts", import.meta.url), {
    workerData: { side, port: port2 } satisfies EchoData,
    transferList: [port2],
  });
  let remaining = 0;
  let finish = (): void => {};
  function onWake(): void {
    if (--remaining > 0) send();
    else finish();
  }
  const [send] = await Promise.all([SIDES[side](port1, onWake), once(worker, "message")]);
  return async () => {
    remaining = TRIPS;
    const start = process.cpuUsage();
    await new Promise<void>((resolve) => {
      finish = resolve;
      send();
    });
    return cpuNsSince(start) / TRIPS;
  };
}

export const cases: Cases = mapValues(BARE, (bareSide, load) => async () => {
  const tasks = { ours: await connect(load), bare: await connect(bareSide) };
  const { ours, bare } = await raceSelfTimed(tasks, ROUNDS);
  return [{ load, ...multipleOf("CPU µs", ours / 1000, "of the bare call", bare / 1000) }];
});
