// Leaves a block that holds every disposable kind of object, and says which were disposed.

import * as main from "activation-queue";
import * as pure from "activation-queue/pure";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";

function isDisposedBy<T extends Disposable>(object: T, isDisposed: (object: T) => boolean) {
  {
    using held = object;
    if (isDisposed(held)) return false;
  }
  return isDisposed(object);
}

export function disposals() {
  const queue = new main.Activations();
  const scheduler = new Scheduler(queue);
  const inbox = new SyncActivations(queue);
  const connect = () => new SyncActivator(inbox.share([0]).handle);
  const witness = connect();
  const flag = ({ disposed }: { disposed: boolean }) => disposed;
  return {
    token: isDisposedBy(new main.ActivateOnDrop(0, queue.activator([0])), (t) => t.dropped),
    operator: isDisposedBy(
      scheduler.operator(() => {}),
      flag,
    ),
    scope: isDisposedBy(scheduler.scope(), flag),
    scheduler: isDisposedBy(scheduler, flag),
    sender: isDisposedBy(connect(), (sender) => !sender.activate()),
    inbox: isDisposedBy(inbox, () => !witness.activate()),
    queue: isDisposedBy(queue, flag),
    pureQueue: isDisposedBy(new pure.Activations(), flag),
  };
}
