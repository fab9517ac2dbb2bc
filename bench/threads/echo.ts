// The worker of the `round-trip` suite: it answers each wake with one of its own.

import { parentPort, workerData, type MessagePort } from "node:worker_threads";
import { SIDES, type SideName } from "./sides.ts";

export interface EchoData {
  side: SideName;
  port: MessagePort;
}

const { side, port }: EchoData = workerData;
// A pending `waitAsync` does not keep a thread alive, and a listener does.
parentPort?.on("message", () => {});
const answer: () => unknown = await SIDES[side](port, () => void answer());
parentPort?.postMessage("ready");
