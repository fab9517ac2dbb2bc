// A user's code on all four entries. It needs nothing from its host, not even a clock.

import * as main from "activation-queue";
import * as pure from "activation-queue/pure";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";

function step(queue) {
  const paths = [];
  queue.advance();
  queue.forEachActive((path) => paths.push(path));
  return paths;
}

function exercise(queue) {
  for (const path of [[10], [2, 0, 5], [2], [10], [2, 0, 5]]) queue.activate(path);
  const active = step(queue);

  const inbox = new SyncActivations(queue);
  new SyncActivator(inbox.share([7]).handle).activate();
  inbox.close();
  const sent = step(queue);

  const ran = [];
  const scheduler = new Scheduler(queue);
  for (const name of ["source", "sink"]) scheduler.operator(() => ran.push(name));
  scheduler.flush();

  return { backend: queue.backend, fallbackReason: queue.fallbackReason?.name, active, ran, sent };
}

function overflow(queue) {
  try {
    for (const ms of [1e6, 2e6]) queue.activateAfter([0], ms);
  } catch (error) {
    return error;
  }
}

function belongsTo(entry, { Activations }) {
  const queue = new Activations({ maxTimers: 1, now: () => 0 });
  return (
    queue.activator([0]) instanceof entry.Activator &&
    overflow(queue) instanceof entry.CapacityError
  );
}

export function report() {
  const sharedClasses = Object.keys(main).filter((name) => main[name] === pure[name]);
  return {
    main: exercise(new main.Activations()),
    pure: exercise(new pure.Activations()),
    sharedClasses: sharedClasses.sort(),
    instancesCrossEntries: belongsTo(main, pure) && belongsTo(pure, main),
  };
}
