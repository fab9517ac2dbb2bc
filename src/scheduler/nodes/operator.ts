import { checkBoolean, checkFunction } from "../../common/checks.js";
import { Resource, SUMMARY } from "../../common/protocols.js";
import {
  AFTER,
  COPY_PATH,
  DEBOUNCE,
  NO_ROW,
  TIMER_DUE,
  TIMER_ROW,
  WITHIN,
} from "../../queue/door.js";
import type { OperatorIntake, Timed, Token } from "../../queue/door.js";
import { SLOT } from "../agenda/entry.js";
import { LABEL, NEXT, PREVIOUS, type OrderItem } from "../agenda/order-list.js";
import { IDLE } from "../agenda/slots.js";
import { describe } from "../errors.js";
import { CALLBACK, FIRST_STEP, type Runnable } from "../stepper/stepper.js";
import type { Operator, OperatorOptions, Scope } from "../types.js";
import type { Branch } from "./branch.js";
import {
  LAST,
  RETIRE,
  SEGMENT,
  readDetails,
  type Details,
  type Hook,
  type TreeNode,
} from "./node.js";
import { wrongRank } from "./ranks.js";
import type { Context } from "./roster.js";

type Callback = (operator: Operator) => unknown;

/** The callback of every disposed operator. */
function doNothing(): void {}

/**
 * Unlike a scope, an operator is one object for its user and for the scheduler, since a second would
 * cost a cache miss at each activation. So all that it keeps is private, or under a symbol.
 */
export class OperatorNode extends Resource implements Runnable, Timed, TreeNode {
  // Those that a timer, an activation and a run read come first, to share a cache line or two.
  readonly #context: Context;
  /** Its path, for the queue. It has none once it is disposed. */
  #token: Token | undefined;
  [TIMER_ROW] = NO_ROW;
  /** The step in which it last asked for the next one. */
  #askedIn = -1;
  #rank = 0;
  [LABEL] = 0;
  [SLOT] = IDLE;
  [CALLBACK]: Callback = doNothing;
  readonly #segment: number = 0;
  readonly #firstStep: number = 0;
  readonly #branch: Branch;
  [PREVIOUS]: OrderItem | undefined;
  [NEXT]: OrderItem | undefined;
  #details: Details | undefined;

  static create(branch: Branch, run: Callback, options: OperatorOptions | undefined): Operator {
    if (typeof run !== "function") checkFunction("operator", "run", run);
    // Read before any state, since a getter could create another child.
    const details = readDetails("operator", options);
    const rank = options?.rank;
    const activate = options?.activate;
    if (activate !== undefined) checkBoolean("operator", "activate", activate);
    const joinStep = options?.joinStep;
    if (joinStep !== undefined) checkBoolean("operator", "joinStep", joinStep);
    branch.checkRoom("operator");
    const operator = new OperatorNode(branch, run, details, joinStep === true);
    if (rank !== undefined) operator.rank = rank;
    branch.label(operator);
    try {
      if (activate !== false) operator.activate();
    } catch (error) {
      // A full queue must leave no operator behind that would never run.
      branch.order.remove(operator);
      throw error;
    }
    branch.adopt(operator);
    branch.context.roster.countOperators(1);
    return operator;
  }

  private constructor(
    branch: Branch,
    run: Callback,
    details: Details | undefined,
    joinStep: boolean,
  ) {
    super();
    const { context, nextSegment } = branch;
    this.#context = context;
    this.#token = context.claim.encodeOperator(branch.token, nextSegment);
    this.#segment = nextSegment;
    this[CALLBACK] = run;
    this.#firstStep = context.agenda.step + (joinStep && !context.stepper.isBetweenSteps ? 0 : 1);
    this.#branch = branch;
    this.#details = details;
  }

  get name(): string | undefined {
    return this.#details?.name;
  }

  get path(): readonly number[] {
    return ((this.#details ??= {}).path ??= Object.freeze(this[COPY_PATH]()));
  }

  get parent(): Scope {
    return this.#branch.scope;
  }

  get disposed(): boolean {
    return this.#token === undefined;
  }

  get [SEGMENT](): number {
    return this.#segment;
  }

  get [FIRST_STEP](): number {
    return this.#firstStep;
  }

  get rank(): number {
    return this.#rank;
  }

  set rank(rank: number) {
    const { agenda, stepper, maxRank } = this.#context;
    if (!Number.isInteger(rank) || rank < 0 || rank > maxRank)
      throw wrongRank(describe(this), rank, maxRank);
    const moves = this[SLOT] !== IDLE && rank !== this.#rank;
    const staysInStep = moves && agenda.isAhead(this, rank);
    // First, so that a full queue leaves the operator as it was.
    if (moves && !staysInStep && OperatorNode.#ask(this)) stepper.causes?.notePutOff(this);
    if (moves) agenda.withdraw(this);
    this.#rank = rank | 0;
    if (staysInStep) agenda.join(this);
  }

  activate(): void {
    const { agenda, stepper } = this.#context;
    if (this.disposed) return;
    if (!stepper.isRunning || this.#firstStep > agenda.step || !agenda.isAhead(this, this.#rank)) {
      if (OperatorNode.#ask(this)) stepper.causes?.noteAsked(this, stepper.current);
    } else if (this[SLOT] === IDLE) {
      agenda.join(this);
      stepper.causes?.noteJoined(this, stepper.current);
    }
  }

  activateAfter(ms: number): void {
    if (!this.disposed) this.#context.timers.setFor(this, AFTER, ms);
  }

  activateWithin(ms: number): void {
    if (!this.disposed) this.#context.timers.setFor(this, WITHIN, ms);
  }

  debounce(ms: number): void {
    if (!this.disposed) this.#context.timers.setFor(this, DEBOUNCE, ms);
  }

  cancelTimers(): void {
    if (!this.disposed) this.#context.timers.cancelFor(this);
  }

  dispose(): void {
    this.#branch.dispose(this);
  }

  toJSON(): object {
    return this[SUMMARY]();
  }

  [COPY_PATH](): number[] {
    return this.#branch.pathOf(this);
  }

  [TIMER_DUE](intake: OperatorIntake): boolean {
    const { agenda } = this.#context;
    if (this.#askedIn === agenda.step) return true;
    if (!intake.admitOperator(this, this.#token!, this.#segment)) return false;
    this.#askedIn = agenda.step;
    agenda.ask(this);
    return true;
  }

  [LAST](): TreeNode {
    return this;
  }

  [RETIRE](hooks: Hook[]): void {
    const { agenda, stepper, roster } = this.#context;
    const details = this.#details;
    this.#token = undefined;
    this[CALLBACK] = doNothing;
    this.#branch.order.remove(this);
    agenda.forget(this, this.#askedIn === agenda.step);
    stepper.causes?.forget(this);
    roster.countOperators(-1);
    if (details?.onDispose === undefined) return;
    hooks.push({ onDispose: details.onDispose, operator: this });
    details.onDispose = undefined;
  }

  get [Symbol.toStringTag](): string {
    return "Operator";
  }

  protected [SUMMARY](): object {
    const { name, rank, disposed } = this;
    // Not `path`, which would keep its array for good.
    return { path: this[COPY_PATH](), name, rank, disposed };
  }

  /** Asks for the next step, unless it has. Static, since a private method adds a word to each object. */
  static #ask(operator: OperatorNode): boolean {
    const { agenda, claim } = operator.#context;
    if (operator.#askedIn === agenda.step) return false;
    if (!claim.tryAsk(operator.#token!, operator.#segment)) claim.ask(operator[COPY_PATH]());
    operator.#askedIn = agenda.step;
    agenda.ask(operator);
    return true;
  }
}
