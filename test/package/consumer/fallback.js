// All that must still work where Wasm cannot run, from the main entry and from the pure one.

import * as main from "activation-queue";
import * as pure from "activation-queue/pure";
import { wakesThroughInbox, yieldsToHost } from "./event-loop.js";
import { report } from "./report.js";

const yields = [];
const sent = [];
for (const { Activations } of [main, pure]) {
  yields.push(await yieldsToHost(new Activations()));
  sent.push(await wakesThroughInbox(new Activations(), "message-port"));
}
console.log(JSON.stringify({ report: report(), yields, sent }));
