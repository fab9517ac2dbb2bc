import { checkFunction, checkLimit, checkOptions, wrongNumber } from "../common/checks.js";
import { copyPath, type Path, type PathVisitor } from "../common/path.js";
import { Resource, SUMMARY } from "../common/protocols.js";
import { Waiters, readWaitOptions, type WaitOptions } from "../common/waiters.js";
import { doorOf } from "../queue/door.js";
import type { ActivationQueue } from "../queue/types.js";
import { Agenda } from "./agenda.js";
import { DEFAULT_MAX_RANK, RunawayError } from "./errors.js";
import { callHooks, type Hook } from "./hooks.js";
import { OperatorNode } from "./operator.js";
import { OrderList } from "./order-list.js";
import { inRunOrder } from "./position.js";
import { RunLoop } from "./run.js";
import { ScopeHandle } from "./scope.js";
import { Stepper } from "./step.js";
import { ScopeNode, type Context } from "./tree.js";
import type { Operator, OperatorOptions, RunOptions, SchedulerOptions } from "./types.js";
import type { Scope, ScopeOptions } from "./types.js";

/**
 * Runs the operators that a queue says are active. A step costs what is active, not what exists.
 *
 * It is the root scope, and the only one that may advance its queue.
 */
export class Scheduler extends Resource implements Scope {
  readonly path: readonly number[] = [];
  readonly name: string | undefined = undefined;
  readonly parent: Scope | undefined = undefined;
  readonly #queue: ActivationQueue;
  readonly #agenda = new Agenda();
  readonly #stepper: Stepper;
  readonly #root: ScopeNode;
  readonly #idleWaiters = new Waiters();
  /** The number of disposals whose hooks have yet to finish. */
  #openDisposals = 0;
  #loop: RunLoop | undefined;

  constructor(queue: ActivationQueue, options: SchedulerOptions = {}) {
    super();
    const call = "Scheduler";
    const door = doorOf(call, queue);
    checkOptions(call, options);
    const { onError, onRun, maxRank = DEFAULT_MAX_RANK } = options;
    if (onError !== undefined) checkFunction(call, "onError", onError);
    if (onRun !== undefined) checkFunction(call, "onRun", onRun);
    if (!Number.isInteger(maxRank) || maxRank < 0 || maxRank >= 2 ** 31)
      throw wrongNumber(call, "maxRank", "an integer in [0, 2^31 - 1]", maxRank);
    const firstSegment = door.attachScheduler(queue, {
      advanced: (hasOnlyQueued) => this.#beginStep(hasOnlyQueued),
      workChanged: () => this.#wakeIfIdle(),
    });
    this.#queue = queue;
    this.#stepper = new Stepper(door, this.#agenda, { onError, onRun });
    const context: Context = {
      agenda: this.#agenda,
      stepper: this.#stepper,
      door,
      order: new OrderList(),
      maxRank,
      finishDisposal: (path, hooks) => this.#finishDisposal(path, hooks),
    };
    this.#root = new ScopeNode(context, this, firstSegment);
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
    return node instanceof ScopeNode ? node.scope : (node as OperatorNode | undefined);
  }

  /**
   * The operators that were created, or activated by their own `activate()`, and have yet to run,
   * in the order that they would. One woken by a raw path, timer or thread may be missing until its
   * step.
   */
  pending(): Operator[] {
    const agenda = this.#agenda;
    const later = this.#queue.disposed ? [] : agenda.queued();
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
      this.#wakeIfIdle();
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
    let runaways: Operator[] = [];
    for (let steps = 1; this.#hasWork(); steps++) {
      if (steps > maxSteps) throw new RunawayError(maxSteps, runaways);
      if (steps < maxSteps) this.step();
      else runaways = this.#stepper.findRunaways(() => this.step());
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
      this.#wakeIfIdle();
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
    const limits = options === undefined ? {} : readWaitOptions("idle", options);
    const ifIdle = options === undefined ? undefined : true;
    return new Promise((resolve, reject) => {
      if (this.#isIdle()) resolve(ifIdle);
      else if (limits.signal?.aborted) resolve(false);
      else this.#idleWaiters.wait(limits, ifIdle, false).then(resolve, reject);
    });
  }

  /** Disposes every scope and operator, and ends `run`. The queue stays open, but loses all its timers. */
  dispose(): void {
    this.#root.dispose();
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return "Scheduler";
  }

  /** @internal */
  protected [SUMMARY](): object {
    const { current, disposed } = this;
    return {
      operators: this.#agenda.operatorCount,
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

  /** The queue has advanced. Any operator that is queued from now on is for the step after this one. */
  #beginStep(hasOnlyQueued: boolean): void {
    const agenda = this.#agenda;
    if (!hasOnlyQueued) {
      // Raw paths may have activated more operators, so the list is made afresh from the active set.
      agenda.clearQueued();
      this.#root.context.door.scanActive(this.#addByPath);
    }
    this.#stepper.causes?.beginStep();
    agenda.beginStep();
  }

  readonly #addByPath: PathVisitor = (words, start, length) => {
    const node = this.#root.descendant(words, start, length);
    if (node instanceof OperatorNode) this.#agenda.addQueued(node);
  };

  #hasWork(): boolean {
    return !this.#root.disposed && (this.#agenda.waitingCount > 0 || this.#queue.hasPending);
  }

  #afterStep(): void {
    this.#wakeIfIdle();
    this.#stepper.throwErrors();
  }

  /** The hooks run last, so that they find the agenda and the timers already up to date. */
  #finishDisposal(path: readonly number[], hooks: Hook[]): void {
    const { context, nextSegment } = this.#root;
    // The root gives up its queue first, so that a hook may hand that to another scheduler.
    if (path.length === 0) context.door.detachScheduler(nextSegment);
    if (hooks.length > 0) this.#openDisposals++;
    this.#agenda.releaseDisposed();
    context.door.cancelTimers(path);
    if (hooks.length === 0) return this.#afterDisposal();
    const done = (): void => {
      this.#openDisposals--;
      this.#afterDisposal();
    };
    // `onError` is read now, since a hook may dispose the scheduler, which then lets go of `onError`.
    callHooks({ hooks, onError: this.#stepper.onError, done });
  }

  #afterDisposal(): void {
    if (this.#root.disposed) this.#stepper.dispose();
    this.#loop?.interrupt();
    this.#wakeIfIdle();
  }

  /** Call this after anything that may have left the scheduler idle. */
  #wakeIfIdle(): void {
    if (this.#idleWaiters.size === 0) return;
    try {
      if (this.#isIdle()) this.#idleWaiters.wake();
    } catch (error) {
      // The queue's clock threw.
      this.#idleWaiters.fail(error);
    }
  }

  #isIdle(): boolean {
    const { agenda, stepper, door } = this.#root.context;
    if (this.#root.disposed || this.#queue.disposed) return true;
    // A hook that has yet to run may activate an operator.
    if (stepper.isInside || this.#openDisposals > 0) return false;
    if (agenda.waitingCount + agenda.queuedCount > 0) return false;
    // `run` ends with its last operator, and no step will then take any raw paths that are pending.
    return (agenda.operatorCount === 0 && this.#loop?.finished) || !door.hasOtherWork;
  }
}
