// All that the page shows of a storm, as plain data that can cross between threads.

import type { SyncActivations } from "activation-queue/threads";
import type { Backend } from "../shared/backend.ts";
import type { Subscription } from "./dataflow.ts";
import type { Swing } from "./gauge.ts";
import type { Lane } from "./lane.ts";
import type { Level } from "./pressure.ts";
import { STAGES } from "./shape.ts";
import type { Storm } from "./storm.ts";
import type { WorkerSource } from "./worker-source.ts";

/** How long an operator stays lit on the storm's clock, unless another step comes first. */
const GLOW_MS = 700;

export type OperatorState = "idle" | "waiting" | "ran";

export interface LaneReport {
  swing: Swing;
  /** How many operators of the tree the last step ran. */
  ran: number;
}

export interface Report extends Backend, Pick<Storm, "nowMs" | "steps" | "sent" | "stepProgress"> {
  compacting: LaneReport;
  uncompacted: LaneReport;
  /** The operators of the tree, in path order. */
  operators: OperatorState[];
  capacity: { level: Level; refused: number; error: string };
  subscription: Pick<Subscription, "state" | "readersLeft">;
  worker: { transport: SyncActivations["transport"]; failed: boolean; sent: number; runs: number };
}

/** Describes the storm now, and the swing of each queue since the last call. */
export function takeReport(storm: Storm, { failed, sent }: WorkerSource): Report {
  const { queue, subscription, inbox, workerDeliveries } = storm.compacting;
  const { pressure, refused, lastError } = storm.uncompacted;
  return {
    backend: queue.backend,
    fallbackReason: queue.fallbackReason === undefined ? undefined : String(queue.fallbackReason),
    nowMs: storm.nowMs,
    steps: storm.steps,
    sent: storm.sent,
    stepProgress: storm.stepProgress,
    compacting: takeLaneReport(storm.compacting),
    uncompacted: takeLaneReport(storm.uncompacted),
    operators: operatorStates(storm),
    capacity: { level: pressure.level, refused, error: String(lastError ?? "") },
    subscription: { state: subscription.state, readersLeft: subscription.readersLeft },
    worker: { transport: inbox.transport, failed, sent, runs: workerDeliveries },
  };
}

function takeLaneReport({ gauge, justRan }: Lane): LaneReport {
  return { swing: gauge.takeSwing(), ran: justRan.size };
}

/** A source that has run and been activated again counts as activated. */
function operatorStates({ sinceStepMs, compacting }: Storm): OperatorState[] {
  return Array.from({ length: compacting.pipelines.length * STAGES.length }, (_, index) => {
    const isSource = index % STAGES.length === 0;
    if (isSource && compacting.pipelines[index / STAGES.length].buffered > 0) return "waiting";
    return sinceStepMs < GLOW_MS && compacting.justRan.has(index) ? "ran" : "idle";
  });
}
