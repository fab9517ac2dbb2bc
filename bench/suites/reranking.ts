// A step whose million operators get their places while it runs, against one that knows them at
// its start. All three run the same operators at the same ranks, and each time includes activating.

import { Activations } from "activation-queue";
import { Scheduler } from "activation-queue/scheduler";
import { mapValues, range } from "../collections.ts";
import { checkAgreement, nsEach, raceSelfTimed } from "../measure.ts";
import { seeded } from "../random.ts";
import { multipleOf, type Cases, type Row } from "../results.ts";

const OPERATORS = 1_000_000;
const SCOPE_SIZE = 100;
const MAX_RANK = 2 ** 20;

interface Plan {
  /** The ranks that the operators have to begin with. */
  ranks: Int32Array;
  beforeStep?: () => void;
  /** Called by the step's first operator. */
  inStep?: () => void;
}

async function compare(): Promise<Row[]> {
  const below = seeded(1);
  const [early, final] = range(2, () => new Int32Array(OPERATORS).map(() => 1 + below(MAX_RANK)));
  const digest = new Int32Array(1);
  let inStep: Plan["inStep"];

  const scheduler = new Scheduler(new Activations());
  const first = scheduler.operator(() => inStep?.(), { activate: false });
  const scopes = range(OPERATORS / SCOPE_SIZE, () => scheduler.scope());
  const operators = range(OPERATORS, (id) => {
    const run = (): void => void (digest[0] = Math.imul(digest[0], 33) + id);
    return scopes[Math.floor(id / SCOPE_SIZE)].operator(run, { activate: false });
  });
  const activateAll = (): void => operators.forEach((operator) => operator.activate());
  const setRanks = (ranks: Int32Array): void =>
    operators.forEach((operator, id) => (operator.rank = ranks[id]));

  const plans: Record<string, Plan> = {
    beforehand: { ranks: final, beforeStep: activateAll },
    "change-rank": { ranks: early, beforeStep: activateAll, inStep: () => setRanks(final) },
    join: { ranks: final, inStep: activateAll },
  };
  const digests: Record<string, number> = {};
  const tasks = mapValues(plans, (plan, name) => () => {
    setRanks(plan.ranks);
    inStep = plan.inStep;
    digest[0] = 0;
    const ns = nsEach(1, () => {
      first.activate();
      plan.beforeStep?.();
      scheduler.step();
    });
    digests[name] = digest[0];
    return ns;
  });
  const { beforehand, ...others } = await raceSelfTimed(tasks, 3);
  checkAgreement("reranking", digests);
  return Object.entries(others).map(([load, ns]) => ({
    load,
    ...multipleOf("ms", ns / 1e6, "if ranked beforehand", beforehand / 1e6),
  }));
}

export const cases: Cases = { million: compare };
