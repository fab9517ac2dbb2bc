// Type-checked with the es2022 lib alone: no DOM, and no @types/node.

import * as main from "activation-queue";
import * as pure from "activation-queue/pure";
import { OperatorError, Scheduler, type Operator, type Scope } from "activation-queue/scheduler";
import { SyncActivations, SyncActivator, type SyncHandle } from "activation-queue/threads";

const options: main.ActivationsOptions = { growthFactor: 3, now: () => 0 };
export const pureAsMain: main.Activations = new pure.Activations(options);
export const mainAsPure: pure.Activations = new main.Activations();
export const queues: (main.ActivationQueue & pure.ActivationQueue)[] = [pureAsMain, mainAsPure];

export async function useQueue(queue: main.ActivationQueue): Promise<main.ActivationStats> {
  const path: main.Path = new Uint32Array([2, 0, 5]);
  const activator: pure.Activator = queue.activator(path);
  const token: main.ActivateOnDrop<string> = new pure.ActivateOnDrop("held", activator);
  new main.AckActivator({ threshold: 2 }).register(activator);
  token.clone()[Symbol.dispose]();
  await queue.park();
  queue.forExtensions([2], (segment) => segment.toFixed());
  // @ts-expect-error A path holds numbers.
  queue.activate(["2"]);
  return queue.stats();
}

export function useScheduler(queue: pure.Activations): Promise<void> {
  const scheduler = new Scheduler(queue, { onError: (_, operator) => operator.dispose() });
  const scope: Scope = scheduler.scope({ name: "orders" });
  const source: Operator = scope.operator((self) => self.activateWithin(5));
  // @ts-expect-error An operator knows its own path.
  source.activate([0]);
  return scheduler.run({ waitWhenEmpty: true });
}

export function useThreads(queue: main.Activations): boolean {
  const handle: SyncHandle = new SyncActivations(queue).share([1]).handle;
  // @ts-expect-error There is no such transport.
  new SyncActivations(queue, { transport: "pipe" }).close();
  return new SyncActivator(handle).activate();
}

export function explain(error: unknown): string | readonly number[] | undefined {
  if (error instanceof main.CapacityError) return error.message;
  return error instanceof OperatorError ? error.path : undefined;
}

export function useUsing(): Disposable[] {
  using queue = new main.Activations();
  using pureQueue = new pure.Activations();
  using token = new main.ActivateOnDrop("held", queue.activator([0]));
  using scheduler = new Scheduler(queue);
  using scope = scheduler.scope();
  using operator = scope.operator(() => {});
  using inbox = new SyncActivations(queue);
  using sender = new SyncActivator(inbox.share([0]).handle);
  return [queue, pureQueue, token, scheduler, scope, operator, inbox, sender];
}
