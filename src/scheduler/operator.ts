import { wrongNumber } from "../common/checks.js";
import { isImmediate } from "../queue/activator.js";
import { IDLE } from "./agenda.js";
import { describe } from "./errors.js";
import { TreeNode, type Parent } from "./node.js";
import { UNLISTED } from "./order-list.js";
import { MAX_RANK } from "./position.js";
import type { Runnable } from "./tree.js";
import type { Operator, OperatorOptions } from "./types.js";

/** The callback of every disposed operator. */
function doNothing(): void {}

export class OperatorNode extends TreeNode implements Runnable {
  declare readonly parent: Parent;
  heapIndex = IDLE;
  #rank = 0;
  /** The queue's step in which this operator last asked for the next one. */
  #askedInStep = -1;
  callback: (operator: Operator) => unknown;
  readonly bornInStep: number;

  constructor(
    parent: Parent,
    segment: number,
    run: Runnable["callback"],
    options: OperatorOptions,
  ) {
    super(parent.tree, parent, segment, options);
    this.callback = run;
    this.bornInStep = parent.tree.link.step;
    if (options.rank !== undefined) this.rank = options.rank;
  }

  get [Symbol.toStringTag](): string {
    return "Operator";
  }

  get rank(): number {
    return this.#rank;
  }

  set rank(rank: number) {
    if (!Number.isInteger(rank) || rank < 0 || rank > MAX_RANK) {
      throw wrongNumber(`operator ${describe(this)}`, "rank", "an integer in [0, 2^20]", rank);
    }
    const { agenda, causes } = this.tree;
    const moves = this.heapIndex !== IDLE && rank !== this.#rank;
    const staysInStep = moves && agenda.isAhead(rank, this.label);
    // First, so that a full queue leaves the operator as it was.
    if (moves && !staysInStep) this.#askForNextStep(causes?.causeOf(this));
    this.#rank = rank | 0;
    if (moves) agenda.withdraw(this);
    if (staysInStep) agenda.join(this);
  }

  activate(): void {
    const { tree, label } = this;
    if (!tree.insideStep || label === UNLISTED || !tree.agenda.isAhead(this.#rank, label)) {
      this.#askForNextStep(tree.current);
    } else if (this.heapIndex === IDLE) {
      tree.agenda.join(this);
      tree.causes?.noteJoined(this, tree.current);
    }
  }

  activateAfter(ms: number): void {
    if (isImmediate(ms)) this.activate();
    else if (!this.disposed) this.tree.queue.activateAfter(this.copyPath(), ms);
  }

  activateWithin(ms: number): void {
    if (isImmediate(ms)) this.activate();
    else if (!this.disposed) this.tree.queue.activateWithin(this.copyPath(), ms);
  }

  debounce(ms: number): void {
    if (this.disposed) return;
    if (isImmediate(ms)) this.activate();
    // Through a handle, which even a wrapper that does not forward `debounce` can give.
    this.tree.queue.activator(this.copyPath()).debounce(isImmediate(ms) ? Infinity : ms);
  }

  cancelTimers(): void {
    if (!this.disposed) this.tree.queue.cancelTimers(this.copyPath());
  }

  toJSON(): object {
    const { path, name, rank, disposed } = this;
    return { path, name, rank, disposed };
  }

  override retire(withHooks: TreeNode[]): void {
    super.retire(withHooks);
    this.callback = doNothing;
    this.tree.agenda.withdraw(this);
    this.tree.causes?.forget(this);
    this.tree.operatorCount--;
  }

  protected override reportHookError(error: unknown): void {
    const { onError } = this.tree;
    if (onError === undefined) throw error;
    onError(error, this);
  }

  #askForNextStep(by: Operator | undefined): void {
    const { tree } = this;
    const { link } = tree;
    if (this.#askedInStep === link.step || this.disposed) return;
    if (!link.tryActivate(this.parent.encoded, this.segment)) tree.queue.activate(this.copyPath());
    this.#askedInStep = link.step;
    tree.agenda.ask(this);
    tree.causes?.noteAsked(this, by);
  }
}
