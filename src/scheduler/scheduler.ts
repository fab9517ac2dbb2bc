import { checkFunction, checkLimit, checkOptions } from "../common/checks.js";
import { copyPath, type Path, type PathVisitor } from "../common/path.js";
import { Resource, SUMMARY } from "../common/protocols.js";
import type { WaitOptions } from "../common/waiters.js";
import { doorOf } from "../queue/door.js";
import type { ActivationQueue } from "../queue/types.js";
import { Agenda } from "./agenda/agenda.js";
import { inRunOrder } from "./agenda/entry.js";
import { RunawayError } from "./errors.js";
import { Branch } from "./nodes/branch.js";
import { OperatorNode } from "./nodes/operator.js";
import { readMaxRank } from "./nodes/ranks.js";
import { Roster } from "./nodes/roster.js";
import { ScopeHandle } from "./nodes/scope.js";
import { IdleWaiters } from "./run-loop/idle.js";
import { RunLoop } from "./run-loop/run-loop.js";
import { Stepper, type Runnable } from "./stepper/stepper.js";
import { watchLastStep } from "./stepper/suspects.js";
import type {
  Operator,
  OperatorOptions,
  RunOptions,
  SchedulerOptions,
  Scope,
  ScopeOptions,
} from "./types.js";

/**
 * Runs the operators that a queue says are active. A step costs what is active, not what exists.
 *
 * It is the root scope, and the only one that may advance its queue.
 */
export class Scheduler extends Resource implements Scope {
  readonly path: readonly number[] = Object.freeze([]);
  readonly name: string | undefined = undefined;
  readonly parent: Scope | undefined = undefined;
  readonly #queue: ActivationQueue;
  readonly #agenda = new Agenda<Runnable>();
  readonly #stepper: Stepper;
  readonly #root: Branch;
  #idleWaiters: IdleWaiters | undefined;
  #loop: RunLoop | undefined;

  constructor(queue: ActivationQueue, options: SchedulerOptions = {}) {
    super();
    const call = "Scheduler";
    const door = doorOf(call, queue);
    checkOptions(call, options);
    const { onError, onRun } = options;
    if (onError !== undefined) checkFunction(call, "onError", onError);
    if (onRun !== undefined) checkFunction(call, "onRun", onRun);
    const maxRank = readMaxRank(options.maxRank);
    const claim = door.claim(queue, {
      swapped: (hasForeign) => this.#beginStep(hasForeign),
      dropped: () => this.#idleWaiters?.review(),
    });
    const agenda = this.#agenda;
    const { timers } = claim;
    const stepper = new Stepper(claim, agenda, { onError, onRun });
    const roster = new Roster(timers, agenda, stepper, () => this.#afterDisposal());
    this.#queue = queue;
    this.#stepper = stepper;
    this.#root = new Branch({ agenda, stepper, claim, timers, roster, maxRank }, this);
  }

  get disposed(): boolean {
    return this.#root.disposed;
  }

  /** The running operator, if any. */
  get current(): Operator | undefined {
    return this.#stepper.current;
  }

  scope(options?: ScopeOptions): Scope {
    return new ScopeHandle(this.#root, options);
  }

  operator(run: (operator: Operator) => unknown, options?: OperatorOptions): Operator {
    return OperatorNode.create(this.#root, run, options);
  }

  /** The live operator or scope at `path`, if any. */
  find(path: Path): Operator | Scope | undefined {
    const segments = copyPath("find", path);
    const node = this.#root.descendant(segments, 0, segments.length);
    return node instanceof Branch ? node.scope : (node as OperatorNode | undefined);
  }

  /**
   * The operators that were activated through their handles, or created, and have yet to run, in
   * the order that they would. One woken by a raw path, timer or thread may be missing until its step.
   */
  pending(): Operator[] {
    const agenda = this.#agenda;
    const later = this.#queue.disposed ? [] : agenda.asked();
    return [...new Set([...inRunOrder(agenda.waiting()), ...inRunOrder(later)])];
  }

  /**
   * Advances the queue and runs the active operators, by rank and then by path. Returns how many
   * runs there were. If `run({ splitSteps: true })` has left a step unfinished, it ends that first.
   *
   * @throws OperatorError after the step, if an operator threw and there is no `onError`; an
   * `AggregateError` of them if several did.
   */
  step(): number {
    let ran = this.#stepper.isBetweenSteps ? 0 : this.#finishStep("step");
    try {
      if (!this.#root.disposed) ran += this.#stepper.proceed();
    } finally {
      this.#idleWaiters?.review();
    }
    this.#stepper.throwErrors();
    return ran;
  }

  /**
   * Steps until nothing is pending, or until a step throws. It does not wait for timers.
   *
   * @throws RunawayError after `maxSteps`. No work is dropped.
   */
  flush(options: { maxSteps?: number | undefined } = {}): void {
    checkOptions("flush", options);
    const { maxSteps = 100_000 } = options;
    checkLimit("flush", "maxSteps", maxSteps);
    this.#finishStep("flush");
    this.#afterStep();
    for (let steps = 1; this.#hasWork(); steps++) {
      if (steps === maxSteps) return this.#takeLastStep(maxSteps);
      this.step();
    }
  }

  /**
   * Steps, and parks in between, until `signal` aborts, the queue is disposed or no operator is
   * left. Yields to the host about every 5 ms. Rejects with what a step throws.
   */
  async run(options: RunOptions = {}): Promise<void> {
    const loop = new RunLoop(this.#queue, this.#root, options);
    if (this.#loop?.finished === false)
      throw new Error("run: already running; await that call, or abort its signal first");
    this.#refuseReentry("run");
    this.#loop?.end();
    this.#loop = loop;
    try {
      await loop.run(() => this.#afterStep());
    } finally {
      this.#idleWaiters?.review();
    }
  }

  /**
   * Resolves once no step is in progress and no run is owed, or the scheduler or its queue is
   * disposed. It takes no steps itself, and does not wait for timers.
   */
  idle(): Promise<void>;
  /** Also ends when `signal` aborts or `timeout` ms have passed. Resolves to false if it gave up. */
  idle(options: WaitOptions): Promise<boolean>;
  idle(options?: WaitOptions): Promise<boolean | void> {
    return (this.#idleWaiters ??= new IdleWaiters(() => this.#isIdle())).wait(options);
  }

  /** Disposes every scope and operator, and ends `run`. The queue stays open, but loses all its timers. */
  dispose(): void {
    const root = this.#root;
    // First, so that a hook may give the queue to another scheduler.
    if (!root.disposed) root.context.claim.release(root.nextSegment);
    root.dispose();
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return "Scheduler";
  }

  /** @internal */
  protected [SUMMARY](): object {
    const { current, disposed } = this;
    return {
      operators: this.#root.context.roster.operatorCount,
      pending: this.pending().length,
      current,
      running: this.#loop?.finished === false,
      disposed,
    };
  }

  #refuseReentry(call: string): void {
    if (this.#stepper.isInside) {
      throw new Error(
        `${call}: called from inside an operator; activate the operators to run instead, and return`,
      );
    }
  }

  /** Runs what is left of a split step, if anything is. Returns the number of runs. */
  #finishStep(call: string): number {
    this.#refuseReentry(call);
    return this.#stepper.isBetweenSteps ? 0 : this.#stepper.proceed();
  }

  /** Cuts the list of those that have asked. Whoever asks from now on is for the next step. */
  #beginStep(hasForeign: boolean): void {
    const agenda = this.#agenda;
    if (hasForeign) {
      agenda.forgetAsked();
      this.#root.context.claim.scanActive(this.#askByPath);
    }
    this.#stepper.causes?.beginStep();
    agenda.beginStep();
  }

  readonly #askByPath: PathVisitor = (words, start, length) => {
    const node = this.#root.descendant(words, start, length);
    if (node instanceof OperatorNode) this.#agenda.ask(node);
  };

  #hasWork(): boolean {
    return !this.#root.disposed && (this.#agenda.waitingCount > 0 || this.#queue.hasPending);
  }

  #takeLastStep(maxSteps: number): void {
    const suspects = watchLastStep(this.#stepper, this.#agenda, () => this.step());
    if (this.#hasWork()) throw new RunawayError(maxSteps, suspects);
  }

  #afterStep(): void {
    this.#idleWaiters?.review();
    this.#stepper.throwErrors();
  }

  #afterDisposal(): void {
    if (this.#root.disposed) this.#stepper.dispose();
    this.#loop?.interrupt();
    this.#idleWaiters?.review();
  }

  #isIdle(): boolean {
    const { agenda, stepper, claim, roster } = this.#root.context;
    if (this.#root.disposed || this.#queue.disposed) return true;
    // A hook may yet activate an operator.
    if (stepper.isInside || roster.owesHooks) return false;
    if (agenda.waitingCount + agenda.askedCount > 0) return false;
    // `run` ends with its last operator, and leaves any raw paths in the queue.
    return (roster.operatorCount === 0 && this.#loop?.finished) || !claim.hasForeign;
  }
}
