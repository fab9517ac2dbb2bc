// The peers' scopes. Disposing one marks its operators, which a peer then passes over.

import type { Operator, Scope } from "./runtime.ts";

interface Factory<O> {
  create(run: () => void, rank: number): O;
}

export class ListScope<O extends Operator & { disposed: boolean }> implements Scope<O> {
  declare readonly factory: Factory<O>;
  readonly operators: O[] = [];
  readonly scopes: ListScope<O>[] = [];

  constructor(factory: Factory<O>) {
    this.factory = factory;
  }

  scope(): Scope<O> {
    const inner = new ListScope(this.factory);
    this.scopes.push(inner);
    return inner;
  }

  operator(run: () => void, options?: { activate: boolean; rank: number }): O {
    const created = this.factory.create(run, options?.rank ?? 0);
    this.operators.push(created);
    if (options?.activate ?? true) created.activate();
    return created;
  }

  dispose(): void {
    for (const inner of this.scopes) inner.dispose();
    for (const each of this.operators) each.disposed = true;
  }
}
