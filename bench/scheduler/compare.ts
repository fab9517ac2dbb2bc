// Races runtimes on one load.

import { mapValues } from "../collections.ts";
import { checkAgreement, nsSince, privateCopy, raceSelfTimed } from "../measure.ts";
import type { Driver, Load, Round } from "./driver.ts";

const DRIVER = new URL("driver.ts", import.meta.url);

/** A round starts from the timers that the last one left, so every contender takes them all. */
const ROUNDS = 12;
/** A round of `poll` takes only as many steps as stay within this many looks at an operator. */
const MAX_LOOKS = 1e7;

interface Contender {
  driver: Driver;
  round: Round;
}

const stepsToPoll = ({ driver, round }: Contender): number =>
  Math.min(round.steps, Math.floor(MAX_LOOKS / driver.operatorCount()));

/**
 * Returns the nanoseconds for an event on each of `runtimes`. `loadFor` must take the load from a
 * private copy of its module, so that the load's calls see one runtime.
 */
export async function compare<R>(
  name: string,
  runtimes: Record<string, () => R>,
  loadFor: (contender: string) => Promise<Load<R>>,
): Promise<Record<string, number>> {
  const contenders: Record<string, Contender> = {};
  for (const [label, create] of Object.entries(runtimes)) {
    const driver = await privateCopy<Driver>(DRIVER, label);
    contenders[label] = { driver, round: (await loadFor(label))(create(), driver) };
  }
  const checkDigests = (some: Record<string, Contender>): void =>
    checkAgreement(
      name,
      mapValues(some, ({ driver }) => driver.digest()),
    );

  // The first round is not timed: it has few timers due, and so is not like the others.
  const { poll, ...others } = contenders;
  for (const { round } of Object.values(contenders))
    round.take(poll ? stepsToPoll(poll) : round.steps);
  checkDigests(contenders);

  const tasks = mapValues(contenders, (contender) => () => {
    const steps = contender === poll ? stepsToPoll(poll) : contender.round.steps;
    const start = performance.now();
    const events = contender.round.take(steps);
    return nsSince(start) / events;
  });
  const times = await raceSelfTimed(tasks, ROUNDS);
  checkDigests(others);
  return times;
}
