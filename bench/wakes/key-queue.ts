// Keys as the manual advises: a queue inside an operator, in which key `k` is the path `[k]`.

import { Activations } from "activation-queue";
import type { Operator, Scope } from "activation-queue/scheduler";
import type { Clock, Keys, Visit } from "./runtime.ts";

export class KeyQueue implements Keys {
  declare readonly queue: Activations;
  declare readonly operator: Operator;

  /** `clock` must be the one that the scheduler of `scope` goes by. */
  constructor(scope: Scope, clock: Clock, visit: Visit) {
    const queue = (this.queue = new Activations({ now: () => clock.time }));
    function takeTurn(self: Operator): void {
      queue.advance();
      queue.forExtensions([], visit);
      const wait = queue.pendingIn();
      if (wait !== undefined) self.activateWithin(wait);
    }
    this.operator = scope.operator(takeTurn, { activate: false, onDispose: () => queue.dispose() });
  }

  activate(key: number): void {
    this.queue.activate([key]);
    this.operator.activate();
  }

  activateEach(keys: Uint32Array): void {
    this.queue.activateExtensions([], keys);
    this.operator.activate();
  }

  debounce(key: number, ms: number): void {
    this.queue.debounce([key], ms);
    this.operator.activateWithin(ms);
  }
}
