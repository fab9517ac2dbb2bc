// The page's figures and notes.

import { byId, setFields, setText } from "../shared/dom.ts";
import { formatBytes, formatCount, formatQuantity } from "../shared/format.ts";
import type { LaneReport, Report } from "./report.ts";

const SOURCE_STATES = {
  asleep: "Asleep. Both readers hold its token.",
  oneLeft: "Asleep. One reader is left, and still holds its token.",
  activated: "Activated by the last drop. It wakes at the next step.",
  stopped: "Woke, saw that its token was dropped, and stopped.",
};

const CAPACITY_FLAGS = { roomy: "", squeezed: "Reached its cap", full: "Ran out of room" };

const TRANSPORTS = {
  "shared-memory": "This page is cross-origin isolated, so an activation sets one atomic flag.",
  "message-port":
    "This page has no shared memory, so activations go by message, at most one in flight.",
};

const WORKER_FAILED = "But its script failed to load or run, so it is sending nothing.";

export function showReadouts(report: Report): void {
  showLane(byId("compacting"), report.compacting);
  showLane(byId("uncompacted"), report.uncompacted);
  showCapacity(report.capacity);
  showSubscription(report.subscription);
  showWorker(report.worker);
  showProgress(report.sent, report.steps, report.stepProgress);
}

export function clearReadouts(): void {
  for (const figure of document.querySelectorAll("dd")) setText(figure, "–");
  showCapacity({ level: "roomy", refused: 0, error: "" });
  showSubscription({ state: "asleep", readersLeft: 2 });
  showProgress(0, 0, 0);
}

function showProgress(sent: number, steps: number, stepProgress: number): void {
  setText(byId("sent"), formatCount(sent));
  setText(byId("steps"), formatCount(steps));
  byId<HTMLProgressElement>("next-step").value = stepProgress;
}

function showLane(card: HTMLElement, { swing, ran }: LaneReport): void {
  const [, , { pending, threshold, bytes, compactions }] = swing;
  setFields(card, {
    pending: formatCount(pending),
    threshold: formatCount(threshold),
    bytes: formatBytes(bytes),
    compactions: formatCount(compactions),
    ran: formatCount(ran),
  });
}

function showCapacity({ level, refused, error }: Report["capacity"]): void {
  for (const note of byId("capacity").children) note.classList.toggle("unseen", note.id !== level);
  setFields(byId("full"), { error, refused: formatQuantity(refused, "activation") });
  setFields(byId("uncompacted"), { flag: CAPACITY_FLAGS[level] });
}

function showSubscription({ state, readersLeft }: Report["subscription"]): void {
  byId("subscription").dataset.state = state;
  setFields(byId("subscription"), { state: SOURCE_STATES[readersLeft === 1 ? "oneLeft" : state] });
}

function showWorker({ transport, failed, sent, runs }: Report["worker"]): void {
  setFields(byId("worker"), {
    transport,
    why: failed ? WORKER_FAILED : TRANSPORTS[transport],
    sent: formatCount(sent),
    runs: formatCount(runs),
  });
}
