// The page's figures and notes.

import { byId, setFields, setText } from "../shared/dom.js";
import { formatBytes, formatCount, formatQuantity } from "../shared/format.js";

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

export function showReadouts(storm, worker, stepIntervalMs) {
  showLane(byId("compacting"), storm.compacting);
  showLane(byId("uncompacted"), storm.uncompacted);
  showCapacity(storm);

  setText(byId("sent"), formatCount(storm.sent));
  setText(byId("steps"), formatCount(storm.steps));
  byId("next-step").value = (storm.nowMs - storm.lastStepMs) / stepIntervalMs;

  const { subscription, inbox, workerDeliveries } = storm.compacting;
  byId("subscription").dataset.state = subscription.state;
  setFields(byId("subscription"), { state: SOURCE_STATES[subscription.state] });
  setFields(byId("worker"), {
    transport: inbox.transport,
    why: TRANSPORTS[inbox.transport],
    sent: formatCount(worker.sent),
    runs: formatCount(workerDeliveries),
  });
}

function showLane(card, { queue, ranInLastStep }) {
  const { pending, threshold, bytes, compactions } = queue.stats();
  setFields(card, {
    pending: formatCount(pending),
    threshold: formatCount(threshold),
    bytes: formatBytes(bytes),
    compactions: formatCount(compactions),
    ran: formatCount(ranInLastStep),
  });
}

function showCapacity({ uncompacted: { queue, capacityError, refused }, maxBytes }) {
  const { compactions } = queue.stats();
  const cap = formatBytes(maxBytes);
  byId("squeezed").hidden = compactions === 0 || capacityError !== undefined;
  setFields(byId("squeezed"), { cap, times: formatQuantity(compactions, "time") });
  byId("full").hidden = capacityError === undefined;
  setFields(byId("full"), {
    cap,
    error: String(capacityError ?? ""),
    refused: formatQuantity(refused, "activation"),
  });
}
