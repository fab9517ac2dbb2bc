// Finds the operators to blame when `flush` does not settle.

import { comparePaths } from "../common/path.js";
import { Causes } from "./causes.js";
import type { Stepper } from "./stepper.js";
import type { Runnable, Tree } from "./tree.js";

/** The order in which operators run. It goes by path, since a new operator may have no label yet. */
export function inRunOrder(operators: Runnable[]): Runnable[] {
  return operators.sort((a, b) => a.rank - b.rank || comparePaths(a.path, b.path));
}

/**
 * Watches `step`, and returns the operators that are still active after it: those that have asked
 * for the next step, and those that ran, unless for the first time. (A raw path may have activated
 * these.) Any that activated others are the likely cause, and come first.
 */
export function watchLastStep(tree: Tree, stepper: Stepper, step: () => void): Runnable[] {
  const causes = (tree.causes ??= new Causes());
  const ran: Runnable[] = (stepper.ran = []);
  const firstRunsBornIn = tree.pendingSet.steps.count;
  try {
    step();
  } finally {
    stepper.ran = undefined;
    if (tree.onRun === undefined) tree.causes = undefined;
  }
  const again = ran.filter(({ disposed, bornInStep }) => !disposed && bornInStep < firstRunsBornIn);
  const askers = causes.askers();
  return inRunOrder([...new Set([...again, ...tree.agenda.asked()])]).sort(
    (a, b) => Number(askers.has(b)) - Number(askers.has(a)),
  );
}
