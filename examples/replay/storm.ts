import type { ActivationQueue } from "activation-queue";

const ACTIVATIONS = 10_000_000;
const DATAFLOWS = 100;
const OPERATORS_EACH = 100;

/** Eager sources activate 10,000 operators over and over, and the scheduler steps only at the end. */
export function storm(queue: ActivationQueue) {
  const path = [0, 1, 0];
  for (let i = 0; i < ACTIVATIONS; i++) {
    path[0] = i % DATAFLOWS;
    path[2] = Math.floor(i / DATAFLOWS) % OPERATORS_EACH;
    queue.activate(path);
  }
  const peakBytes = queue.stats().bytes;
  queue.advance();

  const operators = queue.stats().active;
  if (operators !== DATAFLOWS * OPERATORS_EACH) {
    throw new Error(`wrong answer: the storm woke ${operators} operators`);
  }
  return { activations: ACTIVATIONS, operators, peakBytes };
}
