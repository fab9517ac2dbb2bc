// An operator. Start here to read the scheduler. An activation reaches its run in one of two ways:
//
//   In this step       `activate()` is called during a step, on an operator that comes after the running
//                      one. The operator joins the step, through the agenda (agenda.ts) alone.
//   In the next step   Otherwise the operator is *queued*: its path is stored in the queue, and it is put
//                      on the agenda's list for the next step. A timer that fires does the same.
//
// A step (step.ts) advances the queue, which calls back to the scheduler (scheduler.ts) to have
// that list sorted. Then the step takes operators from the agenda, and calls each one's callback,
// until none waits.

import { checkBoolean, checkFunction } from "../common/checks.js";
import { Resource, SUMMARY } from "../common/protocols.js";
import { StackGuard } from "../common/stack.js";
import { COPY_PATH, Row, TIMER_DUE, TIMER_ROW, TimerKind } from "../queue/door.js";
import type { Encoded, OperatorSink, QueueOperator } from "../queue/door.js";
import { wrongRank } from "./errors.js";
import type { Hook } from "./hooks.js";
import { LABEL, NEXT, PREVIOUS, type OrderItem } from "./order-list.js";
import { CALLBACK, FIRST_STEP, WaitState, WAITS_AT, type Runnable } from "./position.js";
import { CHECK_STACK_TO_DISPOSE, MARK_DISPOSED, SEGMENT, readNodeOptions } from "./tree.js";
import type { Context, ScopeNode, TreeNode } from "./tree.js";
import type { Operator, OperatorOptions, Scope, ScopeOptions } from "./types.js";

type Callback = (operator: Operator) => unknown;

/** Few operators have any of these, so they lie apart, and cost the other operators just one field. */
interface Details extends ScopeOptions {
  path?: readonly number[];
}

const moveGuard = /* @__PURE__ */ new StackGuard();
const disposalGuard = /* @__PURE__ */ new StackGuard();
const tiedDisposalGuard = /* @__PURE__ */ new StackGuard();

/** The callback of every disposed operator. */
function doNothing(): void {}

/**
 * Unlike a scope, an operator is one object for its user and for the scheduler, since a second would
 * cost a cache miss at each activation. So all that it keeps is private, or under a symbol.
 */
export class OperatorNode extends Resource implements Runnable, QueueOperator, TreeNode {
  // The fields that a timer, an activation and a run read come first, to share a cache line or two.
  readonly #context: Context;
  /** The queue builds the operator's path from this and `SEGMENT`. It is `undefined` once disposed. */
  #encoded: Encoded | undefined;
  [TIMER_ROW]: number = Row.None;
  /** The operator is queued for the next step if this equals `agenda.step`, the latest step begun. */
  #queuedInStep = -1;
  #rank = 0;
  [LABEL] = 0;
  [WAITS_AT]: number = WaitState.NotWaiting;
  [CALLBACK]: Callback = doNothing;
  readonly [SEGMENT]: number = 0;
  readonly [FIRST_STEP]: number = 0;
  readonly #parent: ScopeNode;
  [PREVIOUS]: OrderItem | undefined;
  [NEXT]: OrderItem | undefined;
  #details: Details | undefined;

  static create(parent: ScopeNode, run: Callback, options: OperatorOptions | undefined): Operator {
    if (typeof run !== "function") checkFunction("operator", "run", run);
    // The options are read first, since a getter among them could create another child.
    const details = readNodeOptions("operator", options);
    const rank = options?.rank;
    const activate = options?.activate;
    if (activate !== undefined) checkBoolean("operator", "activate", activate);
    const joinStep = options?.joinStep;
    if (joinStep !== undefined) checkBoolean("operator", "joinStep", joinStep);
    parent.checkRoom("operator");
    const operator = new OperatorNode(parent, run, details, joinStep === true);
    if (rank !== undefined) operator.rank = rank;
    parent.label(operator);
    try {
      if (activate !== false) operator.activate();
    } catch (error) {
      // A full queue must leave no operator behind that would never run.
      parent.context.order.remove(operator);
      throw error;
    }
    parent.adopt(operator);
    parent.context.agenda.countNewOperator();
    return operator;
  }

  private constructor(
    parent: ScopeNode,
    run: Callback,
    details: Details | undefined,
    joinStep: boolean,
  ) {
    super();
    const { context, nextSegment } = parent;
    this.#context = context;
    this.#encoded = context.door.encodeOperator(parent.encoded, nextSegment);
    this[SEGMENT] = nextSegment;
    this[CALLBACK] = run;
    this[FIRST_STEP] = context.agenda.step + (joinStep && !context.stepper.isBetweenSteps ? 0 : 1);
    this.#parent = parent;
    this.#details = details;
  }

  get name(): string | undefined {
    return this.#details?.name;
  }

  get path(): readonly number[] {
    // It is not frozen: one frozen array would make V8 slow to read every path in `activate`.
    return ((this.#details ??= {}).path ??= this[COPY_PATH]());
  }

  get parent(): Scope {
    return this.#parent.scope;
  }

  get disposed(): boolean {
    return this.#encoded === undefined;
  }

  get rank(): number {
    return this.#rank;
  }

  set rank(rank: number) {
    const { agenda, stepper, maxRank } = this.#context;
    if (!Number.isInteger(rank) || rank < 0 || rank > maxRank) throw wrongRank(this, rank, maxRank);
    const moves = this[WAITS_AT] !== WaitState.NotWaiting && rank !== this.#rank;
    const staysInStep = moves && agenda.isAhead(this, rank);
    if (moves) moveGuard.check(false);
    // Queueing comes first, because it throws if the queue is full, and then nothing may have
    // changed.
    if (moves && !staysInStep && OperatorNode.#queue(this))
      stepper.causes?.noteMovedToNextStep(this);
    if (moves) agenda.withdraw(this);
    this.#rank = rank | 0;
    if (staysInStep) agenda.join(this);
  }

  activate(): void {
    const { agenda, stepper } = this.#context;
    if (this.disposed) return;
    if (!stepper.isRunning || this[FIRST_STEP] > agenda.step || !agenda.isAhead(this, this.#rank)) {
      if (OperatorNode.#queue(this)) stepper.causes?.noteQueued(this, stepper.current);
    } else if (this[WAITS_AT] === WaitState.NotWaiting) {
      agenda.join(this);
      stepper.causes?.noteJoined(this, stepper.current);
    }
  }

  activateAfter(ms: number): void {
    if (!this.disposed) this.#context.door.setOperatorTimer(this, TimerKind.After, ms);
  }

  activateWithin(ms: number): void {
    if (!this.disposed) this.#context.door.setOperatorTimer(this, TimerKind.Within, ms);
  }

  debounce(ms: number): void {
    if (!this.disposed) this.#context.door.setOperatorTimer(this, TimerKind.Debounce, ms);
  }

  cancelTimers(): void {
    if (!this.disposed) this.#context.door.cancelOperatorTimers(this);
  }

  dispose(): void {
    this.#parent.dispose(this);
  }

  toJSON(): object {
    return this[SUMMARY]();
  }

  [COPY_PATH](): number[] {
    return this.#parent.pathOf(this);
  }

  [TIMER_DUE](sink: OperatorSink): boolean {
    const { agenda } = this.#context;
    if (this.#queuedInStep === agenda.step) return true;
    if (!sink.admitOperator(this, this.#encoded!, this[SEGMENT])) return false;
    this.#queuedInStep = agenda.step;
    agenda.addQueued(this);
    return true;
  }

  [CHECK_STACK_TO_DISPOSE](): void {
    const isTied =
      this[TIMER_ROW] !== Row.None ||
      this[WAITS_AT] !== WaitState.NotWaiting ||
      this.#details?.onDispose !== undefined;
    // A timer, a hook or a place in the step each takes more code to undo.
    if (isTied) tiedDisposalGuard.check(!this.#context.stepper.isBetweenSteps);
    else disposalGuard.check(false);
  }

  [MARK_DISPOSED](hooks: Hook[]): void {
    const { agenda, stepper, order } = this.#context;
    const details = this.#details;
    this.#encoded = undefined;
    this[CALLBACK] = doNothing;
    order.remove(this);
    agenda.forget(this, this.#queuedInStep === agenda.step);
    stepper.causes?.forget(this);
    if (details?.onDispose === undefined) return;
    hooks.push({ onDispose: details.onDispose, operator: this });
    details.onDispose = undefined;
  }

  get [Symbol.toStringTag](): string {
    return "Operator";
  }

  protected [SUMMARY](): object {
    const { name, rank, disposed } = this;
    // Reading `path` would make the operator keep that array for ever.
    return { path: this[COPY_PATH](), name, rank, disposed };
  }

  /**
   * Queues the operator for the next step. Returns false if it was queued already. The method is
   * static because a private instance method would add a word to every operator.
   */
  static #queue(operator: OperatorNode): boolean {
    const { agenda, door } = operator.#context;
    if (operator.#queuedInStep === agenda.step) return false;
    door.queueOperator(operator, operator.#encoded!, operator[SEGMENT]);
    operator.#queuedInStep = agenda.step;
    agenda.addQueued(operator);
    return true;
  }
}
