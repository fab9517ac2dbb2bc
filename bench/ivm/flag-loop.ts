// A loop over a dirty flag for each operator, with the members of `Scheduler` that the db-ivm
// adapter uses. The `ivm` suite bundles the adapter with this module in place of the real one.

import type { Operator } from "../scheduler/runtime.ts";

type Run = (self: Operator) => void;

export class Scheduler {
  readonly #runs: Run[] = [];
  readonly #operators: Operator[] = [];
  #flags = new Uint8Array(64);
  /** Counted, so that `flush` needs no last pass to learn that it is done. */
  #dirtyCount = 0;

  operator(run: Run, { activate = true } = {}): Operator {
    const id = this.#runs.push(run) - 1;
    if (id === this.#flags.length) {
      const larger = new Uint8Array(2 * id);
      larger.set(this.#flags);
      this.#flags = larger;
    }
    if (activate) this.#mark(id);
    this.#operators.push({ activate: () => this.#mark(id) });
    return this.#operators[id];
  }

  step(): void {
    const flags = this.#flags;
    for (let id = flags.indexOf(1); id >= 0; id = flags.indexOf(1, id + 1)) {
      flags[id] = 0;
      this.#dirtyCount--;
      this.#runs[id](this.#operators[id]);
      if (this.#dirtyCount === 0) return;
    }
  }

  flush(): void {
    while (this.#dirtyCount > 0) this.step();
  }

  #mark(id: number): void {
    this.#dirtyCount += 1 - this.#flags[id];
    this.#flags[id] = 1;
  }
}
