// The sentences that depend on the settings, and on how the run is going.

import { formatBytes, formatCount } from "../shared/format.ts";
import type { RemoteStorm } from "./remote-storm.ts";
import { CAP_STOPS, OPERATOR_STOPS } from "./shape.ts";
import type { Setup } from "./storm.ts";

/** A shorter wait for the queues' thread passes without a word. */
const LONG_WAIT_MS = 500;

/** How long the reason for a restart stays, on the storm's clock. */
const RESTART_NOTICE_MS = 4000;

interface Run {
  paused: boolean;
  isShortOfRate: boolean;
  restartReason: string | undefined;
}

export function describeRun(
  { latest: report, waitedMs, failed }: RemoteStorm,
  { paused, isShortOfRate, restartReason }: Run,
): string {
  if (failed) return "Stopped. Press Reset to start again.";
  if (!report) return "Starting the queues…";
  if (waitedMs >= LONG_WAIT_MS) return "The queues are busy. The storm's clock waits for them.";
  if (paused) {
    const isUntouched = report.nowMs === 0 && report.steps === 0;
    if (restartReason && isUntouched) return `Cleared and paused: ${restartReason}.`;
    return "Paused. Press Resume, or Step for one step.";
  }
  if (restartReason && report.nowMs < RESTART_NOTICE_MS) return `Started again: ${restartReason}.`;
  if (isShortOfRate) return "This machine is falling short of the source rate.";
  return "Operators, growth, store and cap each restart the run.";
}

/** What is left to change, for the distinct paths of a queue at its cap to stop fitting. */
export function adviceToOverflow({ maxBytes, operatorCount }: Setup): string {
  const lowestCap = Math.min(...CAP_STOPS);
  const mostOperators = Math.max(...OPERATOR_STOPS);
  const changes: string[] = [];
  if (maxBytes > lowestCap) changes.push(`lower the cap to ${formatBytes(lowestCap)}`);
  if (operatorCount < mostOperators)
    changes.push(`raise the operators to ${formatCount(mostOperators)}`);
  return changes.join(" and ") || "raise the source rate";
}
