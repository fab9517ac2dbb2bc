// A Timely-style worker, in which each scope schedules its own children. Its dataflows work out which
// nodes of a graph can be reached from some roots.

import { fileURLToPath } from "node:url";
import { Activations } from "activation-queue";

type Path = readonly number[];

/** All that the worker needs of a queue. */
export interface Queue {
  activator(path: Path): { activate(): void };
  activateAfter(path: Path, ms: number): void;
  cancelTimers(prefix: Path): void;
  advance(): void;
  forExtensions(prefix: Path, action: (segment: number) => void): void;
}

/** An operator, or a scope. */
interface Child {
  readonly path: Path;
  run(): void;
}

/** Sends a node to an operator. */
type Send = (node: number) => void;

export class Scope implements Child {
  readonly queue: Queue;
  readonly path: Path;
  readonly #children: (Child | undefined)[] = [];
  readonly #onRun: ((path: Path) => void) | undefined;

  /** `onRun` hears of each child that runs, here or further down. */
  constructor(queue: Queue, path: Path = [], onRun?: (path: Path) => void) {
    this.queue = queue;
    this.path = path;
    this.#onRun = onRun;
  }

  /** Runs the children that are active, or that hold an active operator. */
  run(): void {
    this.queue.forExtensions(this.path, this.#runChild);
  }

  scope(): Scope {
    return this.add((path) => new Scope(this.queue, path, this.#onRun));
  }

  /** Adds an operator that calls `logic` with each node that was sent to it. */
  operator(logic: Send): Send {
    let inbox: number[] = [];
    const run = (): void => {
      const nodes = inbox;
      inbox = [];
      for (const node of nodes) logic(node);
    };
    const activator = this.queue.activator(this.add((path) => ({ path, run })).path);
    return (node) => {
      inbox.push(node);
      // For every node, with no protocol: repeats collapse.
      activator.activate();
    };
  }

  add<Kind extends Child>(create: (path: Path) => Kind): Kind {
    const child = create([...this.path, this.#children.length]);
    this.#children.push(child);
    return child;
  }

  /** Its pending activations stay in the queue for one more step, which skips them. */
  drop(child: Child): void {
    this.#children[child.path[this.path.length]] = undefined;
    this.queue.cancelTimers(child.path);
  }

  readonly #runChild = (segment: number): void => {
    const child = this.#children[segment];
    if (child === undefined) return;
    this.#onRun?.(child.path);
    child.run();
  };
}

/** Takes one step of all the dataflows in `root`. */
export function step(root: Scope): void {
  root.queue.advance();
  root.run();
}

export interface Job {
  /** For each node, the nodes that it leads to. */
  edges: readonly (readonly number[])[];
  /** The roots come in these bursts. */
  bursts: readonly (readonly number[])[];
  /** How many scopes lie between the dataflow and its loop. */
  depth: number;
}

const MS_BETWEEN_BURSTS = 5;

/** An eager source: it sends a whole burst at once, and sets a timer for the next. */
function source(scope: Scope, bursts: Job["bursts"], send: Send): void {
  let next = 0;
  const { path } = scope.add((path) => ({
    path,
    run(): void {
      for (const root of bursts[next++]) send(root);
      if (next < bursts.length) scope.queue.activateAfter(path, MS_BETWEEN_BURSTS);
    },
  }));
  scope.queue.activator(path).activate();
}

/** Builds the loop inside `depth` more scopes. It sends each node that it reaches to `output`, once. */
function reach(scope: Scope, edges: Job["edges"], depth: number, output: Send): Send {
  if (depth > 0) {
    const inner = scope.scope();
    const enter = reach(inner, edges, depth - 1, inner.operator(output));
    return inner.operator(enter);
  }
  const seen = new Set<number>();
  const distinct = scope.operator((node) => {
    if (seen.has(node)) return;
    seen.add(node);
    output(node);
    follow(node);
  });
  const follow = scope.operator((node) => edges[node].forEach(feedback));
  const feedback = scope.operator(distinct);
  return distinct;
}

/** Adds a dataflow to `root`. `reached` fills as the steps go by. */
export function reachability(root: Scope, job: Job): { dataflow: Scope; reached: number[] } {
  const dataflow = root.scope();
  const reached: number[] = [];
  const sink = dataflow.operator((node) => reached.push(node));
  source(dataflow, job.bursts, reach(dataflow, job.edges, job.depth, sink));
  return { dataflow, reached };
}

async function main(): Promise<void> {
  const queue = new Activations();
  const root = new Scope(queue);
  // Each node leads to its double and its triple, up to 30.
  const edges = Array.from({ length: 31 }, (_, node) =>
    [2 * node, 3 * node].filter((n) => n <= 30),
  );
  const kept = reachability(root, { edges, bursts: [Array(10_000).fill(1), [5]], depth: 7 });
  const dropped = reachability(root, { edges, bursts: [[7], [11]], depth: 7 });

  step(root);
  // Its first root is on its way in, and its source has a timer.
  root.drop(dropped.dataflow);
  while (queue.pendingIn() !== undefined) {
    await queue.park();
    step(root);
  }
  console.log(`reached from 1 and 5: ${kept.reached.sort((a, b) => a - b).join(" ")}`);
  console.log(`the dropped dataflow reached ${dropped.reached.length} nodes`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await main();
