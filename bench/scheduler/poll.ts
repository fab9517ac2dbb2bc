// The `poll` peer: a dirty flag on each operator, and a look at every one in every step. It has no
// ranks, and runs operators in the order of their creation.

import { ListScope } from "./list-scope.ts";
import type { Runtime, Scope } from "./runtime.ts";

class PolledOperator {
  declare readonly run: () => void;
  dirty = false;
  disposed = false;

  constructor(run: () => void) {
    this.run = run;
  }

  activate(): void {
    this.dirty = true;
  }
}

export class PollingScheduler implements Runtime {
  readonly clock = { time: 0 };
  all: PolledOperator[] = [];

  scope(): Scope {
    return new ListScope<PolledOperator>(this);
  }

  create(run: () => void): PolledOperator {
    const created = new PolledOperator(run);
    this.all.push(created);
    return created;
  }

  step(): void {
    const { all } = this;
    let dead = 0;
    for (let i = 0; i < all.length; i++) {
      const next = all[i];
      if (next.disposed) dead++;
      else if (next.dirty) {
        next.dirty = false;
        next.run();
      }
    }
    if (2 * dead > all.length) this.all = all.filter((each) => !each.disposed);
  }
}
