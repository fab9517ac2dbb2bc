// Uses every kind of object through Vue's `reactive()`, and prints what happened, as JSON.

import * as main from "activation-queue";
import * as pure from "activation-queue/pure";
import { Scheduler } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator } from "activation-queue/threads";
import { reactive } from "vue";

function exercise({ Activations, AckActivator, ActivateOnDrop }) {
  const state = reactive({ queue: new Activations() });

  state.activator = state.queue.activator([1]);
  state.activator.activate();
  state.ack = new AckActivator();
  state.ack.register(state.queue.activator([2]));
  state.ack.activate();
  state.token = new ActivateOnDrop("held", state.queue.activator([3]));
  state.token.dispose();
  state.path = [4];
  state.queue.activate(state.path);
  state.segments = [5];
  state.queue.activateExtensions([], state.segments);

  for (const [segment, transport] of [
    [6, "shared-memory"],
    [7, "message-port"],
  ]) {
    state.inbox = new SyncActivations(state.queue, { transport });
    state.shared = state.inbox.share([segment]);
    const { handle, transfer } = state.shared;
    state.sender = new SyncActivator(structuredClone(handle, { transfer }));
    state.sender.activate();
    state.inbox.revoke(state.shared.handle);
    state.inbox.close();
  }
  state.queue.advance();
  const active = [...state.queue.extensions([])];

  let runs = 0;
  state.scheduler = new Scheduler(state.queue);
  state.scope = state.scheduler.scope();
  state.operator = state.scope.operator(() => runs++, { activate: false });
  state.operator.rank = 1;
  state.operator.activate();
  state.scheduler.flush();
  state.scope.dispose();
  return { active, runs, disposed: state.operator.disposed };
}

console.log(JSON.stringify([main, pure].map(exercise)));
