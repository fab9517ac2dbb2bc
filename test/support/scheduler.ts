import { Scheduler } from "activation-queue/scheduler";

/** A scheduler on a new queue, and a way to add operators that log their names as they run. */
export function logged(Activations, { onError, onRun, ...queueOptions } = {}) {
  const queue = new Activations(queueOptions);
  const scheduler = new Scheduler(queue, { onError, onRun });
  const log = [];

  const add = (name, body, scope = scheduler) =>
    scope.operator(
      (self) => {
        log.push(name);
        return body?.(self);
      },
      { name },
    );

  /** Takes one step, and returns the names that it ran. */
  const stepLog = () => {
    log.length = 0;
    scheduler.step();
    return log.join(" ");
  };
  return { queue, scheduler, log, add, stepLog };
}

export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}

export const fail = (error) => () => {
  throw error;
};
