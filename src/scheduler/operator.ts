import { isImmediate, type Activator } from "../queue/activator.js";
import type { Entry } from "./agenda.js";
import { TreeNode, type Place } from "./tree.js";
import type { Operator } from "./types.js";

export class OperatorNode extends TreeNode implements Operator, Entry {
  readonly bornIn: number;
  dueIn = -1;
  stirredIn = -1;
  /** The step during or after which this operator last asked for the next one. */
  askedIn = -1;
  heapIndex = 0;
  readonly callback: (operator: Operator) => unknown;
  readonly #activator: Activator;

  constructor(place: Place, callback: (operator: Operator) => unknown) {
    super(place);
    this.bornIn = this.tree.agenda.step;
    this.callback = callback;
    this.#activator = this.tree.queue.activator(this.segments);
  }

  activate(): void {
    const { agenda } = this.tree;
    if (this.disposed || agenda.join(this)) return;
    this.#activator.activate();
    this.askedIn = agenda.step;
  }

  activateAfter(ms: number): void {
    if (isImmediate(ms)) this.activate();
    else if (!this.disposed) this.#activator.activateAfter(ms);
  }

  activateWithin(ms: number): void {
    if (isImmediate(ms)) this.activate();
    else if (!this.disposed) this.#activator.activateWithin(ms);
  }

  override find(path: readonly number[], depth: number): OperatorNode | undefined {
    return depth === path.length ? this : undefined;
  }

  override operators(): OperatorNode[] {
    return [this];
  }

  override retire(): void {
    this.disposed = true;
    this.tree.operatorCount--;
  }
}
