// The page's figures and notes.

import { byId, setFields, setText } from "../shared/dom.ts";
import { formatBytes, formatCount, formatQuantity } from "../shared/format.ts";
import type { Lane } from "./lane.ts";
import type { Storm } from "./storm.ts";
import type { WorkerSource } from "./worker-source.ts";

const SOURCE_STATES = {
  asleep: "Asleep, while a reader holds its token.",
  activated: "Activated by the last drop. It wakes at the next step.",
  stopped: "Woke, saw that its token was dropped, and stopped.",
};

const TRANSPORTS = {
  "shared-memory": "This page is cross-origin isolated, so an activation sets one atomic flag.",
  "message-port":
    "This page has no shared memory, so activations go by message, at most one in flight.",
};

const WORKER_FAILED = "But its script failed to load or run, so it is sending nothing.";

export function showReadouts(storm: Storm, worker: WorkerSource, stepIntervalMs: number): void {
  showLane(byId("compacting"), storm.compacting);
  showLane(byId("uncompacted"), storm.uncompacted);
  showCapacity(storm.uncompacted);

  setText(byId("sent"), formatCount(storm.sent));
  setText(byId("steps"), formatCount(storm.steps));
  byId<HTMLProgressElement>("next-step").value = storm.sinceStepMs / stepIntervalMs;

  const { subscription, inbox, workerDeliveries } = storm.compacting;
  byId("subscription").dataset.state = subscription.state;
  setFields(byId("subscription"), { state: SOURCE_STATES[subscription.state] });
  setFields(byId("worker"), {
    transport: inbox.transport,
    why: worker.failed ? WORKER_FAILED : TRANSPORTS[inbox.transport],
    sent: formatCount(worker.sent),
    runs: formatCount(workerDeliveries),
  });
}

function showLane(card: HTMLElement, { queue, ranInLastStep }: Lane): void {
  const { pending, threshold, bytes, compactions } = queue.stats();
  setFields(card, {
    pending: formatCount(pending),
    threshold: formatCount(threshold),
    bytes: formatBytes(bytes),
    compactions: formatCount(compactions),
    ran: formatCount(ranInLastStep),
  });
}

function showCapacity({ recentError, compactedRecently, refused }: Lane): void {
  byId("squeezed").hidden = !compactedRecently || recentError !== undefined;
  byId("full").hidden = recentError === undefined;
  setFields(byId("full"), {
    error: String(recentError ?? ""),
    refused: formatQuantity(refused, "activation"),
  });
}
