import { checkFunction, checkLimit, checkOptions, hasMethod, wrongType } from "../common/checks.js";
import { copyPath, type Path } from "../common/path.js";
import { Resource } from "../common/protocols.js";
import type { ActivationQueue } from "../queue/types.js";
import { RunawayError } from "./errors.js";
import { IdleWaiters } from "./idle-waiters.js";
import { RunLoop } from "./run-loop.js";
import { ScopeNode } from "./scope.js";
import { Stepper } from "./stepper.js";
import { inRunOrder, watchLastStep } from "./suspects.js";
import { Tree } from "./tree.js";
import type {
  Operator,
  OperatorOptions,
  RunOptions,
  SchedulerOptions,
  Scope,
  ScopeOptions,
} from "./types.js";

/** Queues that have a live scheduler. A second would take the first one's activations. */
const claimed = new WeakSet<ActivationQueue>();

/**
 * Runs the operators that a queue says are active. A step costs what is active, not what exists.
 *
 * It is the root scope, and must be the only caller of its queue's `advance()`.
 */
export class Scheduler extends Resource implements Scope {
  readonly path: readonly number[] = Object.freeze([]);
  readonly name: string | undefined = undefined;
  readonly #tree: Tree;
  readonly #root: ScopeNode;
  readonly #stepper: Stepper;
  #idleWaiters: IdleWaiters | undefined;
  #loop: RunLoop | undefined;

  constructor(queue: ActivationQueue, options: SchedulerOptions = {}) {
    super();
    const call = "Scheduler";
    if (!hasMethod(queue, "forEachActive")) throw wrongType(call, "queue", "an Activations", queue);
    checkOptions(call, options);
    const { onError, onRun } = options;
    if (onError !== undefined) checkFunction(call, "onError", onError);
    if (onRun !== undefined) checkFunction(call, "onRun", onRun);
    if (claimed.has(queue)) {
      throw new Error(`${call}: this queue already has a scheduler; give each its own queue`);
    }
    claimed.add(queue);
    this.#tree = new Tree(queue, { onError, onRun }, this.#afterDrop.bind(this));
    this.#root = new ScopeNode(this.#tree);
    this.#stepper = new Stepper(this.#root);
  }

  get disposed(): boolean {
    return this.#root.disposed;
  }

  /** The running operator, if any. */
  get current(): Operator | undefined {
    return this.#tree.current;
  }

  scope(options?: ScopeOptions): Scope {
    return this.#root.scope(options);
  }

  operator(run: (operator: Operator) => unknown, options?: OperatorOptions): Operator {
    return this.#root.operator(run, options);
  }

  /** The live operator or scope at `path`, if any. */
  find(path: Path): Operator | Scope | undefined {
    const node = this.#root.find(copyPath("find", path));
    return node === this.#root ? this : node;
  }

  /**
   * The operators that were activated through their handles, or created, and have yet to run, in
   * the order that they would. A raw path, timer or thread counts only once its step has begun.
   */
  pending(): Operator[] {
    const { agenda, queue } = this.#tree;
    const later = queue.disposed ? [] : agenda.asked();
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
    let ran = this.#tree.insideStep || this.#tree.agenda.inStep ? this.#finishStep("step") : 0;
    if (!this.#root.disposed) ran += this.#stepper.proceed();
    this.#afterStep();
    return ran;
  }

  /**
   * Steps until nothing is pending. It does not wait for timers.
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
    const loop = new RunLoop(this.#root, options);
    if (this.#loop?.finished === false)
      throw new Error("run: already running; await that call, or abort its signal first");
    this.#refuseReentry("run");
    this.#loop?.end();
    this.#loop = loop;
    await loop.run(this.#stepper, () => this.#afterStep());
  }

  /**
   * Resolves once no step is in progress and nothing is pending, or the scheduler or its queue is
   * disposed. It takes no steps itself, and does not wait for timers.
   */
  idle(): Promise<void> {
    this.#idleWaiters ??= new IdleWaiters(this.#tree.link, () => this.#isIdle());
    return this.#idleWaiters.wait();
  }

  /** Disposes every scope and operator, and ends `run`. The queue stays open. */
  dispose(): void {
    if (!this.#root.disposed) claimed.delete(this.#tree.queue);
    this.#root.dispose();
  }

  /** @internal */
  get [Symbol.toStringTag](): string {
    return "Scheduler";
  }

  /** @internal */
  protected summaryForLog(): object {
    const { current, disposed } = this;
    return {
      operators: this.#tree.operatorCount,
      pending: this.pending().length,
      current,
      running: this.#loop?.finished === false,
      disposed,
    };
  }

  #refuseReentry(call: string): void {
    if (this.#tree.insideStep) {
      throw new Error(
        `${call}: called from inside an operator; activate the operators to run instead, and return`,
      );
    }
  }

  /** Runs what is left of a split step, if anything is. Returns the number of runs. */
  #finishStep(call: string): number {
    this.#refuseReentry(call);
    return this.#tree.agenda.inStep ? this.#stepper.proceed() : 0;
  }

  #hasWork(): boolean {
    return !this.#root.disposed && this.#stepper.hasWork;
  }

  #isIdle(): boolean {
    const { queue, insideStep, operatorCount } = this.#tree;
    if (this.disposed || queue.disposed) return true;
    // `run` ends with its last operator, and leaves what that one had asked for in the queue.
    return !insideStep && ((operatorCount === 0 && this.#loop?.finished) || !this.#hasWork());
  }

  #takeLastStep(maxSteps: number): void {
    const suspects = watchLastStep(this.#tree, this.#stepper, () => this.step());
    if (this.#hasWork()) throw new RunawayError(maxSteps, suspects);
  }

  #afterStep(): void {
    this.#idleWaiters?.review();
    this.#stepper.throwErrors();
  }

  #afterDrop(): void {
    const tree = this.#tree;
    if (this.disposed) tree.onError = tree.onRun = tree.causes = undefined;
    this.#loop?.interrupt();
    this.#idleWaiters?.review();
  }
}
