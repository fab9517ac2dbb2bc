import { wrongNumber } from "../common/checks.js";
import { isImmediate } from "../queue/activator.js";
import { IDLE, MAX_RANK } from "./entry.js";
import { describe } from "./errors.js";
import { TreeNode, type Details, type Parent } from "./node.js";
import { UNLISTED } from "./order-list.js";
import type { Runnable, Tree } from "./tree.js";
import type { Operator } from "./types.js";

/** The callback of every disposed operator. */
function doNothing(): void {}

export class OperatorNode extends TreeNode implements Runnable {
  // Those that an activation and a run read come first, so that they share a cache line or two.
  declare readonly tree: Tree;
  /** The queue's step in which this operator last asked for the next one. */
  declare private askedInStep: number;
  declare label: number;
  /** With `segment`, the path in the form that the queue stores fastest. */
  declare private readonly encoded: unknown;
  declare readonly segment: number;
  declare private checkedRank: number;
  declare slot: number;
  declare callback: (operator: Operator) => unknown;
  declare readonly parent: Parent;
  declare previous: TreeNode | undefined;
  declare next: TreeNode | undefined;
  declare details: Details | undefined;
  declare readonly bornInStep: number;

  constructor(
    parent: Parent,
    segment: number,
    run: Runnable["callback"],
    details: Details | undefined,
  ) {
    super();
    const { tree } = parent;
    this.tree = tree;
    this.askedInStep = -1;
    this.label = UNLISTED;
    this.encoded = tree.pendingSet.pending.encodeExtension(parent.encoded, segment);
    this.segment = segment;
    this.checkedRank = 0;
    this.slot = IDLE;
    this.callback = run;
    this.parent = parent;
    this.previous = undefined;
    this.next = undefined;
    this.details = details;
    this.bornInStep = tree.pendingSet.steps.count;
  }

  get [Symbol.toStringTag](): string {
    return "Operator";
  }

  get segments(): readonly number[] {
    return this.copyPath();
  }

  get rank(): number {
    return this.checkedRank;
  }

  set rank(rank: number) {
    if (!Number.isInteger(rank) || rank < 0 || rank > MAX_RANK) {
      throw wrongNumber(`operator ${describe(this)}`, "rank", "an integer in [0, 2^20]", rank);
    }
    const { agenda, causes } = this.tree;
    const moves = this.slot !== IDLE && rank !== this.checkedRank;
    const staysInStep = moves && agenda.isAhead(rank, this.label);
    // First, so that a full queue leaves the operator as it was.
    if (moves && !staysInStep) this.askForNextStep({ by: causes?.causeOf(this) });
    this.checkedRank = rank | 0;
    if (moves) agenda.withdraw(this);
    if (staysInStep) agenda.join(this);
  }

  activate(): void {
    const { tree } = this;
    // An operator with no label is new, or disposed.
    if (
      tree.insideStep === false ||
      this.label < 0 ||
      !tree.agenda.isAhead(this.checkedRank, this.label)
    ) {
      this.askForNextStep();
    } else if (this.slot === IDLE) {
      tree.agenda.join(this);
      if (tree.causes !== undefined) tree.causes.noteJoined(this, tree.current);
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
    this.tree.link.debounce(this.copyPath(), isImmediate(ms) ? Infinity : ms);
    this.tree.onDrop();
  }

  cancelTimers(): void {
    if (this.disposed) return;
    this.tree.queue.cancelTimers(this.copyPath());
    this.tree.onDrop();
  }

  toJSON(): object {
    const { path, name, rank, disposed } = this;
    return { path, name, rank, disposed };
  }

  lastInOrder(): TreeNode {
    return this;
  }

  retire(withHooks: TreeNode[]): void {
    const { tree } = this;
    this.callback = doNothing;
    tree.unplace(this);
    tree.operatorCount--;
    if (this.slot !== IDLE) tree.agenda.withdraw(this);
    if (this.askedInStep === tree.pendingSet.steps.count) tree.agenda.noteDisposedAsked();
    tree.causes?.forget(this);
    if (this.details?.onDispose !== undefined) withHooks.push(this);
  }

  protected override reportHookError(error: unknown): void {
    const { onError } = this.tree;
    if (onError === undefined) throw error;
    onError(error, this);
  }

  /** `cause` is for a run that moves from this step. Otherwise the cause is the running operator. */
  private askForNextStep(cause?: { readonly by: Operator | undefined }): void {
    const { tree } = this;
    const { pendingSet } = tree;
    const step = pendingSet.steps.count;
    if (this.disposed) return;
    if (this.askedInStep === step) return tree.link.repeat(this.encoded);
    if (!pendingSet.pending.addExtension(this.encoded, this.segment))
      tree.queue.activate(this.copyPath());
    this.askedInStep = step;
    tree.agenda.ask(this);
    if (tree.causes !== undefined) tree.causes.noteAsked(this, cause ? cause.by : tree.current);
  }
}
