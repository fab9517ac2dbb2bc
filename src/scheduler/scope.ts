import { MAX_SEGMENTS } from "../../assembly/shared.js";
import { checkBoolean, checkFunction, checkOptions, wrongType } from "../common/checks.js";
import { copyPath } from "../common/path.js";
import { describe } from "./errors.js";
import { TreeNode, type Details, type Parent } from "./node.js";
import { OperatorNode } from "./operator.js";
import { UNLISTED } from "./order-list.js";
import type { Tree } from "./tree.js";
import type { Operator, OperatorOptions, Scope, ScopeOptions } from "./types.js";

type Child = ScopeNode | OperatorNode;

function readDetails(call: string, options: ScopeOptions): Details | undefined {
  checkOptions(call, options);
  const { name, onDispose } = options;
  if (name !== undefined && typeof name !== "string")
    throw wrongType(call, "name", "a string", name);
  if (onDispose !== undefined) checkFunction(call, "onDispose", onDispose);
  return name === undefined && onDispose === undefined ? undefined : { name, onDispose };
}

export class ScopeNode extends TreeNode implements Scope, Parent {
  declare readonly tree: Tree;
  declare readonly parent: Parent | undefined;
  declare readonly segment: number;
  declare label: number;
  previous: TreeNode | undefined = undefined;
  next: TreeNode | undefined = undefined;
  declare details: Details | undefined;
  declare readonly encoded: unknown;
  declare readonly segments: readonly number[];
  lastPlaced: TreeNode | undefined = undefined;
  /** By segment. Disposed ones stay until they are the majority, so that removal is O(1), amortized. */
  private children: Child[] = [];
  private disposedChildren = 0;
  private created = 0;

  constructor(tree: Tree, parent?: Parent, segment = 0, details?: Details) {
    super();
    this.tree = tree;
    this.parent = parent;
    this.segment = segment;
    this.label = parent === undefined ? 0 : UNLISTED;
    this.details = details;
    this.segments = this.copyPath();
    this.encoded = tree.pendingSet.pending.encode(this.segments);
  }

  get [Symbol.toStringTag](): string {
    return "Scope";
  }

  scope(options?: ScopeOptions): Scope {
    const details = options === undefined ? undefined : readDetails("scope", options);
    this.checkRoom("scope");
    return this.adopt(new ScopeNode(this.tree, this, this.created, details));
  }

  operator(run: (operator: Operator) => unknown, options?: OperatorOptions): Operator {
    if (typeof run !== "function") checkFunction("operator", "run", run);
    // Read before any state, since a getter could create another child.
    const details = options === undefined ? undefined : readDetails("operator", options);
    const rank = options?.rank;
    const activate = options?.activate;
    if (activate !== undefined) checkBoolean("operator", "activate", activate);
    this.checkRoom("operator");
    const operator = new OperatorNode(this, this.created, run, details);
    if (rank !== undefined) operator.rank = rank;
    // First, so that a full queue leaves no operator behind that would never run.
    if (activate !== false) operator.activate();
    this.tree.operatorCount++;
    return this.adopt(operator);
  }

  /** The live node at `path`, which starts with this scope's path. */
  find(path: readonly number[]): Child | undefined {
    const depth = this.segments.length;
    if (depth === path.length) return this.disposed ? undefined : this;
    const child = this.child(path[depth]);
    if (child instanceof ScopeNode) return child.find(path);
    return depth + 1 === path.length && !child?.disposed ? child : undefined;
  }

  toJSON(): object {
    const { path, name, disposed } = this;
    return { path, name, children: this.children.length - this.disposedChildren, disposed };
  }

  noteDisposedChild(): void {
    const children = this.children;
    // The latest child is often the first to go, and then nothing need be moved. If the last one
    // went earlier, the child that has just gone takes its place in the count.
    if (children[children.length - 1].disposed) return void children.pop();
    if (2 * ++this.disposedChildren <= children.length) return;
    this.children = children.filter((child) => !child.disposed);
    this.disposedChildren = 0;
  }

  lastInOrder(): TreeNode {
    return this.lastPlaced === undefined ? this : this.lastPlaced.lastInOrder();
  }

  retire(withHooks: TreeNode[]): void {
    const children = this.children;
    for (let i = children.length - 1; i >= 0; i--) {
      if (!children[i].disposed) children[i].retire(withHooks);
    }
    this.children = [];
    this.disposedChildren = 0;
    this.lastPlaced = undefined;
    this.tree.unplace(this);
    if (this.details?.onDispose !== undefined) withHooks.push(this);
  }

  private child(segment: number): Child | undefined {
    const children = this.children;
    // A child is no further along than its segment, and is just there if none has been removed.
    let high = Math.min(segment, children.length - 1);
    for (let low = 0; low < high && children[high].segment !== segment;) {
      const middle = (low + high) >>> 1;
      if (children[middle].segment < segment) low = middle + 1;
      else high = middle;
    }
    return high >= 0 && children[high].segment === segment ? children[high] : undefined;
  }

  private checkRoom(call: string): void {
    if (this.disposed || this.segments.length === MAX_SEGMENTS || this.created > 0xffffffff)
      this.refuse(call);
  }

  private refuse(call: string): void {
    if (this.disposed) {
      throw new Error(
        `${call}: scope ${describe(this)} is disposed; create it in a live scope instead`,
      );
    }
    // Throws the usual error for a path that is too long, or for a segment out of range.
    copyPath(call, [...this.segments, this.created]);
  }

  private adopt<T extends Child>(child: T): T {
    this.created++;
    this.children.push(child);
    this.tree.place(child);
    return child;
  }
}
