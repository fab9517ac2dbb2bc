// Finds the operators to blame when `flush` does not settle.

import type { Agenda } from "../agenda/agenda.js";
import { inRunOrder } from "../agenda/entry.js";
import { FIRST_STEP, type Runnable, type Stepper } from "./stepper.js";

/**
 * Watches `step`, and returns the operators that are still active after it: those that have asked
 * for the next step, and those that ran, unless for the first time. (A raw path may have activated
 * these.) Any that activated others are the likely cause, and come first.
 */
export function watchLastStep(
  stepper: Stepper,
  agenda: Agenda<Runnable>,
  step: () => void,
): Runnable[] {
  const { ran, causes } = stepper.watch(step);
  const again = ran.filter((each) => !each.disposed && each[FIRST_STEP] < agenda.step);
  const askers = causes.askers();
  return inRunOrder([...new Set([...again, ...agenda.asked()])]).sort(
    (a, b) => Number(askers.has(b)) - Number(askers.has(a)),
  );
}
